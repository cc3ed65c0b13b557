"""What the designer derives follows what it came from, and nothing else."""

import json
import re

import pytest

from tests.support.designing import Designer
from tests.support.staged_projects import BICEP, TERRAFORM
from tests.support.terraform import custom

pytestmark = pytest.mark.django_db
HOURLY = {"type": "Recurrence", "recurrence": {"frequency": "Hour", "interval": 1}}
POLLING = {
    "type": "OpenApiConnection",
    "recurrence": {"frequency": "Minute", "interval": 5},
    "inputs": {"path": "/new-mail"},
    "conditions": [{"expression": "@equals(triggerBody()?['from'], 'payroll')"}],
    "splitOn": "@triggerBody()?['value']",
}


def workflow_of(page):
    return page.post(action="set:code=consumption").code["definition"]


@pytest.mark.parametrize(
    "choices",
    [{}, {"kind": "window"}, {"rule_holidays": "GB-ENG"}, {"rule_end": "length"}],
    ids=str,
)
def test_a_what_if_deployment_leaves_the_export_alone(client, choices):
    before = Designer.open(client).post(**choices)
    after = before.post(now="2029-06-04 10:00").post()
    assert after.code == after.reloaded().code == before.code


def test_a_links_now_stands_in_for_the_clock_until_it_is_changed(client):
    opened = Designer.open(client, now="2029-06-04T10:00:00Z")
    assert opened.code["recurrence"]["startTime"] == "2029-06-04T00:00:00Z"
    later = opened.post(now="2030-01-07 10:00")
    assert later.code == opened.post().code == opened.code
    assert later.runs[0] == "2030-01-08T09:00:00Z"


@pytest.mark.parametrize("pasted", [{"triggers": {"Nightly": HOURLY}}, {"Nightly": HOURLY}])
def test_a_pasted_trigger_keeps_its_name(client, pasted):
    page = Designer.open(client).post(code_text=json.dumps(pasted))
    assert list(workflow_of(page)["triggers"]) == ["Nightly"]
    edited = page.post(code_text=json.dumps(HOURLY | {"description": "Edited"}))
    assert list(workflow_of(edited.post(interval="2"))["triggers"]) == ["Nightly"]


@pytest.mark.parametrize("pasted", [TERRAFORM["main.tf"], BICEP["main.bicep"]])
def test_pasted_terraform_or_bicep_is_read_with_its_defaults(client, pasted):
    page = Designer.open(client).post(code_text=pasted).post()
    (trigger,) = workflow_of(page)["triggers"].values()
    assert trigger["recurrence"]["schedule"] == {"hours": [1]}


def test_a_pasted_trigger_that_is_unknown_says_why(client):
    page = Designer.open(client).post(code_text='variable "body" {}\n' + custom("var.body"))
    assert "var.body has no value" in page.error("code_text")


def test_a_pasted_trigger_drops_the_wait_of_a_one_off(client):
    once = Designer.open(client).post(kind="once").post(action="add-wait:delay")
    definition = workflow_of(once.post(code_text=json.dumps(HOURLY)))
    assert definition["triggers"] == {"Recurrence": HOURLY}
    assert [list(each["inputs"]) for each in definition["actions"].values()] == [["interval"]]


def test_azures_stale_copy_of_the_recurrence_is_dropped(client):
    stale = HOURLY | {"evaluatedRecurrence": {"frequency": "Day", "interval": 1}}
    assert Designer.open(client).post(code_text=json.dumps(stale)).post().code == HOURLY
    assert "evaluatedRecurrence" not in Designer.open(client, stale).post(interval="2").code


def test_inputs_outlast_a_fix_in_another_kind(client):
    page = Designer.open(client).post(code_text=json.dumps(POLLING)).post()
    fixed = page.post(kind="recurrence").post(action="fix:runs-on-deploy")
    assert "inputs" not in fixed.code
    assert "new-mail" not in fixed.link
    start = {"startTime": "2024-01-01T00:00:00Z"}
    assert fixed.post(kind="polling").code == POLLING | {
        "recurrence": POLLING["recurrence"] | start
    }


def test_a_name_that_only_says_the_kind_follows_it(client):
    page = (
        Designer.open(client)
        .post(code_text=json.dumps(HOURLY | {"type": "Http", "inputs": {"uri": "a"}}))
        .post()
    )
    assert list(workflow_of(page)["triggers"]) == ["Poll"]
    assert list(workflow_of(page.post(kind="recurrence"))["triggers"]) == ["Recurrence"]


def test_the_next_working_day_is_that_of_the_holidays_country(client):
    page = Designer.open(client).post(days=["Thursday"], action="add-wait:workday")
    assert "resumes Fri 5 Mar 2027 09:00" in page.text
    page = page.post(rule_not_on=["holidays"], rule_holidays="Israel").reloaded()
    assert "resumes Sun 7 Mar 2027 09:00" in page.text
    assert "next working day (not Friday, Saturday or a day off)" in page.sentence


def test_the_country_is_that_of_the_city_typed_for_the_zone(client):
    page = Designer.open(client).post(zone="Berlin", rule_not_on=["holidays"])
    assert "Germany" in page.sentence
    page = page.post(zone="Stockholm")
    assert "Sweden" in page.sentence
    assert "Sweden" in page.post(zone="W. Europe Standard Time").sentence


@pytest.mark.parametrize(
    ("typed", "country"),
    [("Stockh", "Sweden"), ("Stockholm", "Sweden"), ("norw", "Norway"), ("Berl", "Germany")],
)
def test_a_zone_chosen_from_the_list_keeps_the_country_that_was_typed(client, typed, country):
    chosen = re.search('data-text="(.*?)"', client.get("/zones/", {"zone": typed}).text)[1]
    page = Designer.open(client).post(zone=chosen).post(rule_not_on=["holidays"])
    assert page.fields["rule_holidays"] == [country]
    assert "W. Europe Standard Time" in page.text
