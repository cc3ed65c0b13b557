"""Where a workflow runs, and the fixes that reach beyond its trigger, through the pages."""

import json

import pytest

from tests.support.importing import stored_file
from tests.support.workflows import daily, edit, holding, save

LIVE = {"HX-Request": "true"}
OFTEN = {"kind": "recurrence", "zone": "UTC", "frequency": "Second", "interval": "15"}


def test_the_platform_brings_its_limits_and_is_in_the_link(client):
    assert "platform-limit" not in client.get("/", OFTEN).text
    page = client.get("/", OFTEN | {"platform": "power-automate"}).text
    assert 'data-finding="platform-limit"' in page
    assert "platform=power-automate" in page


def test_an_unknown_platform_is_questioned(client):
    assert "is no platform" in client.get("/", {"platform": "azure"}).text


def test_a_pasted_file_says_where_it_runs(client):
    code = json.dumps({"definition": holding(), "kind": "Stateless"})
    page = client.post("/", {"code_text": code}, headers=LIVE).text
    assert '<option value="stateless" selected' in page
    assert 'data-finding="platform-limit"' in page


def test_a_condition_on_data_makes_the_counts_at_most(client):
    trigger = daily() | {"conditions": [{"expression": "@triggerBody()?['ready']"}]}
    page = client.get("/", {"trigger": json.dumps(trigger)}).text
    assert "a year, at most" in page
    assert "at most 1 run" in page


def test_a_fix_can_change_the_actions(client):
    wait = {"type": "Wait", "inputs": {"until": {"timestamp": "2030-01-10T17:00:00"}}}
    code = json.dumps(holding() | {"actions": {"Pause": wait}})
    form = {"code_text": code, "now": "2030-01-02T12:00:00Z", "action": "fix:local-time-wait"}
    page = client.post("/", form, headers=LIVE).text
    assert "2030-01-10T23:00:00Z" in page
    assert "local-time-wait" not in page


@pytest.fixture
def imported(client, django_user_model):
    owner = django_user_model.objects.create_user("owner")
    client.force_login(owner)
    source = stored_file("a.json", json.dumps(holding()).encode())
    return save(owner, source_id=source.pk, hosting={"platform": "standard"})


def form_of(workflow, **changes):
    [key] = workflow.hosted.triggers
    return {"workflow": workflow.pk, "key": key, "version": 1, "name": workflow.name, **changes}


def test_an_edit_of_an_import_can_be_saved_under_a_new_trigger_name(client, imported):
    [key] = imported.hosted.triggers
    assert "edit-keeps-booking" not in client.get("/", form_of(imported)).text
    assert 'data-finding="edit-keeps-booking"' in client.get("/", form_of(imported, hours=11)).text
    client.post("/save/", form_of(imported, hours=11, action="fix:edit-keeps-booking"))
    imported.refresh_from_db()
    assert list(imported.hosted.triggers) == [f"{key}_2"]
    assert imported.hosted.triggers[f"{key}_2"]["recurrence"]["schedule"]["hours"] == [11]
    assert imported.hosting == {"platform": "standard"}


def test_the_platform_is_saved(client, imported):
    client.post("/save/", form_of(imported, platform="consumption"))
    imported.refresh_from_db()
    assert imported.hosting == {"platform": "consumption"}


def test_a_comparison_of_versions_notes_the_booking(client, imported):
    edit(imported, imported.owner, daily(11))
    page = client.get(f"{imported.get_absolute_url()}compare/", {"old": 1, "new": 2}).text
    assert 'data-finding="edit-keeps-booking"' in page
