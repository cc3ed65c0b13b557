"""Importing what is deployed, and a newer listing of it."""

import re
from datetime import UTC, datetime

import pytest

from designer import clock
from designer.models import Workflow
from scheduler_core.azure_json import edited
from scheduler_core.times.instants import to_instant
from scheduler_core.workflows.brief import still_hold
from tests.support.designing import Designer
from tests.support.importing import bring_in, form_of, show
from tests.support.listings import DAILY, az, deployed, graph, graph_csv, resource_id, rest

pytestmark = pytest.mark.django_db
LATER = "2026-12-01T05:40:00Z"


def changes(page):
    return re.findall(r'data-change="(.*?)"', page)


def test_a_live_workflow_has_estimated_times_and_no_run_on_deployment(browser_of_member):
    table = show(browser_of_member, ("apps.csv", graph_csv([deployed("nightly")])))
    browser_of_member.post("/import/", form_of(table))
    url = Workflow.objects.get().get_absolute_url()
    pages = [
        browser_of_member.get(each, follow=True).text
        for each in ("/workflows/", url, f"{url}edit/")
    ]
    assert all("13:08 UTC (estimated)" in page for page in (table, pages[0]))
    assert ["Next runs, estimated" in page for page in pages[1:]] == [True, True]
    for page in (table, *pages):
        assert not re.search(r"(?i)(>|first run )on deployment", page)
    for fact in (resource_id("nightly"), "team: billing, EU", "Enabled", "3 Nov 2026"):
        assert (fact in table, fact in pages[1]) == (True, True)
    assert "nightly" in browser_of_member.get("/workflows/?q=billing").text


def test_the_designer_pins_it_to_the_time_that_it_shows(browser_of_member):
    bring_in(browser_of_member, ("a.json", az([deployed("nightly")])))
    page = Designer.open(
        browser_of_member, link=f"{Workflow.objects.get().get_absolute_url()}edit/"
    )
    assert "Pin it to 13:08, UTC (estimated)" in page.text
    assert page.post(action="fix:runs-on-deploy").sentence == "At 13:08 every day"


def test_the_overview_counts_it_as_an_estimate(browser_of_member):
    bring_in(browser_of_member, ("a.json", az([deployed("nightly")])))
    assert "counted from its last change" in browser_of_member.get("/overview/").text


def test_its_digest_is_made_with_what_the_listing_says(browser_of_member):
    bring_in(browser_of_member, ("a.json", az([deployed("nightly")])))
    [recalled] = Workflow.objects.recalled(clock.now()).values()
    live = Workflow.objects.get().hosted.hosting.live
    assert still_hold(recalled.briefs, live)
    assert not still_hold(recalled.briefs, {})


def test_an_edit_made_here_is_not_deployed_yet(browser_of_member, member):
    bring_in(browser_of_member, ("a.json", az([deployed("nightly")])))
    workflow = Workflow.objects.get()
    weekly = {"triggers": {"Timer": {"recurrence": {"frequency": "Week"}}}}
    workflow.save_version(member, 1, definition=edited(workflow.definition, weekly))
    assert "first run on deployment" in browser_of_member.get(workflow.get_absolute_url()).text


def test_a_newer_listing_moves_an_estimate_and_not_a_learnt_anchor(browser_of_member):
    bring_in(browser_of_member, ("a.json", az([deployed("a"), deployed("b")])))
    learnt = to_instant(datetime(2026, 11, 1, 22, 15, tzinfo=UTC))
    Workflow.objects.get(name="b").learn_anchor("Timer", learnt)
    newer = [deployed(name, changedTime=LATER) for name in "ab"]
    bring_in(browser_of_member, ("a.json", az(newer)))
    page = browser_of_member.get("/workflows/").text
    assert ("05:40 UTC (estimated)<" in page, "22:15 UTC<" in page) == (True, True)


@pytest.mark.parametrize(
    ("listed", "time"),
    [
        (deployed("a"), "22:15 UTC<"),
        (deployed("a", changedTime=LATER), "22:15 UTC<"),
        (deployed("a", DAILY | {"interval": 2}, changedTime=LATER), "05:40 UTC (estimated)<"),
    ],
)
def test_the_table_has_the_learnt_anchor_until_the_trigger_changes(browser_of_member, listed, time):
    bring_in(browser_of_member, ("a.json", az([deployed("a")])))
    learnt = to_instant(datetime(2026, 11, 1, 22, 15, tzinfo=UTC))
    Workflow.objects.get().learn_anchor("Timer", learnt)
    assert time in show(browser_of_member, ("a.json", az([listed])))


def test_a_newer_listing_shows_what_was_added_changed_and_removed(browser_of_member):
    first = [deployed("same"), deployed("moved"), deployed("gone"), deployed("far", group="hr")]
    bring_in(browser_of_member, ("january.json", rest(first)))
    moved = deployed("moved", DAILY | {"interval": 2}, state="Disabled", changedTime=LATER)
    page = show(browser_of_member, ("q.csv", graph_csv([deployed("new"), moved, first[0]])))
    assert changes(page) == ["removed", "added", "changed", "unchanged"]
    assert "1 added, 1 changed and 1 unchanged. 1 saved but not listed." in page
    assert "Not in this listing" in page
    assert "Removed" not in page
    assert "schedule and state" in page
    browser_of_member.post("/import/", form_of(page))
    assert Workflow.objects.filter(deleted=False).count() == 5
    (gone,) = re.findall(r'name="delete" value="(\d+)">', page)
    browser_of_member.post("/import/", {"save": "1", "delete": gone})
    assert Workflow.objects.get(deleted=True).name == "gone"


def test_pages_of_a_listing_remove_nothing_from_each_other(browser_of_member):
    one, two = deployed("one"), deployed("two")
    bring_in(browser_of_member, ("all.json", rest([one, two])))
    pages = ("1.json", rest([one], nextLink="more")), ("2.json", rest([two]))
    assert "removed" not in changes(show(browser_of_member, *pages))
    assert "removed" not in changes(show(browser_of_member, ("g", graph([one], total_records=2))))


def test_an_older_listing_undoes_nothing_unasked(browser_of_member):
    newer = deployed("a", DAILY | {"interval": 2}, changedTime=LATER)
    bring_in(browser_of_member, ("new.json", az([newer])))
    page = show(browser_of_member, ("old.json", az([deployed("a")])))
    assert (changes(page), form_of(page)["chosen"]) == (["older than saved"], [])


def test_only_ones_own_workflows_are_deleted(browser_of_member, django_user_model):
    bring_in(browser_of_member, ("a.json", az([deployed("a")])))
    browser_of_member.force_login(django_user_model.objects.create(username="other"))
    browser_of_member.post("/import/", {"save": "1", "delete": [Workflow.objects.get().pk, "x"]})
    assert not Workflow.objects.get().deleted


def test_the_page_gives_the_lines_that_fetch_a_listing(client):
    page = client.get("/import/").text
    assert all(line in page for line in ("az logic workflow list", "az graph query", "m365 flow"))
