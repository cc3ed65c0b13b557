"""The overview page, its CSV and its staggering proposal."""

import csv
import random
import re
from datetime import timedelta
from io import StringIO
from unittest.mock import patch

import pytest
from django.contrib.messages import get_messages
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.overview import designed_trigger, imported_trigger, varied_trigger
from designer import clock
from designer.models import Digest, Status, Workflow
from designer.workflows import review
from scheduler_core.exports import definition_of
from scheduler_core.triggers.live import Live, live_key, live_to_json
from tests.support.export_samples import JOB, wait
from tests.support.fleet_samples import BERLIN, NOW, daily, recurring


@pytest.fixture
def save(client, member):
    client.force_login(member)

    def save(name, *triggers, owner=member, actions=None, **fields):
        named = {f"Trigger_{number}": trigger for number, trigger in enumerate(triggers)}
        definition = definition_of(named, actions)
        return Workflow.objects.create_workflow(owner, name=name, definition=definition, **fields)

    return save


def rows_of(client, **query):
    content = client.get("/overview/overview.csv", query).content
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))


def proposed(client):
    return re.findall(r'name="move" value="([^"]+)"', client.get("/overview/stagger/").text)


def apply(client, moves):
    response = client.post("/overview/stagger/", {"move": moves})
    assert response.url == "/overview/"
    return " ".join(map(str, get_messages(response.wsgi_request)))


def minutes_of(workflow):
    workflow.refresh_from_db()
    return [
        t["recurrence"]["schedule"]["minutes"] for t in workflow.definition["triggers"].values()
    ]


@pytest.mark.parametrize("path", ["/overview/", "/overview/overview.csv", "/overview/stagger/"])
def test_it_shows_only_what_the_viewer_may_see(client, save, other_member, reviewer, path):
    for _ in range(2):
        save("Mine", daily(9))
        save("Theirs", daily(9), owner=other_member, tags="hush", app="Covert")
    save("Binned", daily(9)).set_deleted(reviewer, deleted=True)
    text = client.get(path).text
    assert "Mine" in text
    assert not re.search("Theirs|hush|Covert|other-member|Binned", text)
    client.force_login(reviewer)
    assert "Covert" in client.get(path).text
    client.logout()
    assert client.get(path).status_code == 302


def test_each_filter_narrows_it(client, save, other_member, reviewer):
    save("Tagged", daily(9), tags="billing, nightly")
    save("In app", daily(9), app="Ledger", tags="billing run")
    save("Theirs", daily(9), owner=other_member)
    client.force_login(reviewer)

    def names(**query):
        return [row["Workflow"] for row in rows_of(client, **query) if row["Section"] == "workflow"]

    assert names(tag="billing") == ["Tagged"]
    assert names(app="Ledger") == ["In app"]
    assert names(owner="other-member") == ["Theirs"]
    assert (len(names(status=Status.DRAFT)), names(status=Status.APPROVED)) == (3, [])


@pytest.mark.parametrize("field", ["owner", "tag", "app", "status", "zone"])
def test_a_bad_choice_is_named_at_its_field(client, save, field):
    save("Mine", daily(9))
    response = client.get("/overview/overview.csv", {field: "Mars\x00"}, follow=True)
    assert re.match(r'"Mars\\x00" is not on the list', response.context["filters"].errors[field][0])


def test_times_follow_the_browsers_zone_or_the_chosen_one(client, save):
    save("Mine", daily(9))
    assert "Monday 15:00: 1 run" in client.get("/overview/").text
    client.cookies["zone"] = "Asia/Tokyo"
    assert "Tuesday 00:00: 1 run" in client.get("/overview/").text
    assert "Monday 16:00: 1 run" in client.get("/overview/", {"zone": BERLIN}).text


def test_a_clock_change_can_be_picked(client, save):
    save("Early", daily(1, 30))
    save("Late", daily(2, 30))
    assert "The 02:30 run starts at 03:30" in client.get("/overview/", {"change": "x"}).text
    assert "reads 01:30 twice" in client.get("/overview/", {"change": "2027-11-07-back"}).text


def test_workflows_without_known_times_are_named_and_not_piled_on_now(client, save):
    soon = {"type": "Wait", "inputs": {"until": {"timestamp": "2027-03-02T09:00:00Z"}}}
    past = {"type": "Wait", "inputs": {"until": {"timestamp": "2027-02-02T09:00:00Z"}}}
    save("Soon", {"type": "Request"}, actions={"Wait": soon})
    save("Past", {"type": "Request"}, actions={"Wait": past})
    save("No start", recurring(start=None))
    save("Job", JOB)
    save("Invalid", recurring("Daily"))
    save("Unresolved", recurring(interval="@parameters('n')"))
    save("No trigger")
    page = client.get("/overview/").context
    assert dict(page["totals"])["Runs in the coming week"] == "1"
    doubted = re.findall(r">([^<]+)</a>", "".join(doubt["who"] for doubt in page["doubts"]))
    assert sorted(doubted) == ["Invalid", "Job", "No start", "Unresolved"]
    assert page["findings"][0]["code"] == "bad-frequency"
    assert len([row for row in rows_of(client) if row["Section"] == "workflow"]) == 6


def test_conditions_too_slow_to_count_are_named(client, save):
    rarely = {"conditions": [{"expression": "@equals(mod(ticks(utcNow()),7919),0)"}]}
    save("Slow", recurring("Second") | rarely)
    assert "Counted in part" in client.get("/overview/").text


def test_findings_follow_the_date(client, save, now, monkeypatch):
    save("Soon", recurring(start="2027-03-02T00:00:00", hours=[9], minutes=[0]))
    assert 'data-finding="short-lead-time"' in client.get("/overview/").text
    monkeypatch.setattr(clock, "now", lambda: now + timedelta(2))
    assert "data-finding" not in client.get("/overview/").text


def test_the_number_of_queries_is_fixed(client, save):
    counts = []
    for _ in range(2):
        for number in range(5):
            save("Mine", daily(number))
        with CaptureQueriesContext(connection) as queries:
            client.get("/overview/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_csv_holds_every_part(client, save):
    save("Skipped", daily(2, 30))
    save("Chicago", daily(9))
    save("Berlin", daily(15, zone=BERLIN))
    save("UTC", daily(15, zone="UTC"))
    rows = [
        tuple(row[k] for k in ("Section", "Workflow", "When (UTC)", "What", "Count"))
        for row in rows_of(client)
    ]
    assert {
        ("load", "", "Monday 15:00", "runs", "2"),
        ("busiest minute", "UTC", "2027-03-01 15:00", "starts", "2"),
        ("clock change 2027-03-14", "Skipped", "2027-03-14 08:00", "moves", ""),
        ("clock change 2027-03-14", "Chicago", "2027-03-14 14:00", "collides", "1"),
        ("warning", "Skipped", "", "dst-skipped-time", ""),
    } <= set(rows)
    assert rows[1][:3] + rows[1][4:] == ("workflow", "Chicago", "2027-03-01 15:00", "7")


def test_names_stay_text(client, save):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1", "＝1", '<b>"Größe", 2</b>']
    for name in names:
        save(name, daily(9))
    written = [row["Workflow"] for row in rows_of(client) if row["Section"] == "workflow"]
    assert written == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "a;'=1", "'＝1", names[-1]]
    save(names[-1], daily(2, 30))
    for path in ("/overview/", "/overview/stagger/"):
        assert "&lt;b&gt;" in client.get(path).text
        assert "<b>" not in client.get(path).text


def test_a_proposal_changes_nothing_until_it_is_applied(client, save, member):
    kept = save("Kept", daily(9))
    moved = save("Moved", daily(9) | {"description": "Mine"}, daily(9), actions={"Wait": wait()})
    moves = proposed(client)
    assert minutes_of(moved) == [[0], [0]]
    assert apply(client, moves).startswith("Staggered 1 workflow.")
    assert (minutes_of(kept), minutes_of(moved)) == ([[0]], [[1], [2]])
    assert [(v.number, v.author) for v in moved.versions.all()] == [(2, member), (1, member)]
    assert moved.definition["actions"] == {"Wait": wait()}
    assert moved.definition["triggers"]["Trigger_0"]["description"] == "Mine"
    assert proposed(client) == []
    apply(client, moves)
    assert minutes_of(moved) == [[1], [2]]


def test_only_a_trigger_edited_since_the_proposal_is_left_alone(client, save, member):
    _, described, edited = (save(name, daily(9)) for name in "ABC")
    moves = proposed(client)
    described.save_version(member, 1, description="Newer")
    retimed = edited.hosted.with_trigger("Trigger_0", daily(10))
    edited.save_version(member, 1, definition=retimed.json)
    assert "“C” was saved as version 2" in apply(client, moves)
    assert (minutes_of(described), minutes_of(edited)) == ([[2]], [[0]])
    assert described.description == "Newer"


def test_a_reviewer_moves_only_their_own(client, save, reviewer):
    own, theirs = save("Own", daily(9), owner=reviewer), save("Theirs", daily(9))
    client.force_login(reviewer)
    assert proposed(client) == [f"{own.pk}:1:0:1"]
    assert "not yours to edit" in apply(client, [f"{theirs.pk}:1:0:1"])
    assert minutes_of(theirs) == [[0]]


@pytest.mark.parametrize(
    ("move", "message"),
    [("{}:1:0:10", "cannot safely"), ("{}:1:7:1", "cannot safely"), ("{}:x", "not a change")],
)
def test_a_change_is_checked_again_when_it_is_applied(client, save, move, message):
    late = save("Late", daily(23, 55))
    assert message in apply(client, [move.format(late.pk)])
    assert minutes_of(late) == [[55]]


def test_an_accepted_warning_is_marked_and_no_longer_trouble(client, save, reviewer):
    meant, _ = save("Meant", daily(2, 30)), save("Slip", daily(2, 30))
    review.accept(meant, reviewer, 1, "Trigger_0", "dst-skipped-time", "It can wait")
    page = client.get("/overview/")
    assert dict(page.context["totals"])["With errors or warnings"] == "1"
    assert "2 workflows, 1 accepted" in page.text
    slip, accepted = (row["Detail"] for row in rows_of(client) if row["Section"] == "warning")
    assert accepted == f"{slip} Accepted by reviewer: It can wait"


@pytest.mark.parametrize(
    "outdated", [{"rules": "older"}, {"version": 0}, {"until": "2020-01-01T00:00Z"}]
)
def test_an_outdated_digest_is_neither_believed_nor_waited_for(client, save, outdated):
    save("Slip", daily(2, 30))
    Digest.objects.update(findings="|", briefs="[]", **outdated)
    assert 'data-finding="dst-skipped-time"' in client.get("/overview/").text
    assert Digest.objects.get().findings == "|"


def test_digests_change_no_answer(client, save):
    dice = random.Random(4)
    for number in range(40):
        save(f"Varied {number}", varied_trigger(dice))
        save(f"Designed {number}", designed_trigger(dice, clock.now()), imported_trigger(dice))
    save("Two", daily(2, 30), recurring("Month", monthDays=[31, -2], hours=[1]))
    save("Waits", daily(9), actions={"Pause": wait()})
    save("Broken", recurring(interval=0), daily(9))
    save("Job", JOB)

    def answers():
        moves = re.search(
            r'name="move".*</form>', client.get("/overview/stagger/").text, re.DOTALL
        )[0]
        return rows_of(client), moves

    assert not Digest.objects.filter(briefs="").exists()
    recalled = answers()
    Digest.objects.all().delete()
    assert answers() == recalled


def test_a_digest_follows_what_is_learnt_of_a_deployment(client, save):
    workflow = save("Deployed", source := recurring("Hour", 5, start=None))
    [name] = workflow.definition["triggers"]

    def next_run():
        return rows_of(client)[0]["When (UTC)"]

    assert next_run() == ""
    for minute in (7, 19):
        live = {live_key(name, source): Live(NOW - minute * 60, is_learnt=True)}
        Workflow.objects.update(live=live_to_json(live))
        assert next_run() == f"2027-03-01 16:{60 - minute}"
        Digest.objects.all().delete()
        Workflow.objects.renew_digests(clock.now(), findings=True)
        with patch("designer.overview.survey.outline_again", side_effect=AssertionError):
            assert next_run() == f"2027-03-01 16:{60 - minute}"


def test_workflows_whose_owner_has_left_can_be_picked_out(client, save, other_member, reviewer):
    save("Kept", daily(9)), save("Orphan", daily(9), owner=other_member)
    other_member.delete()
    client.force_login(reviewer)
    assert {row["Workflow"] for row in rows_of(client, owner="(nobody)")} == {"Orphan", ""}


def test_the_zone_menu_is_in_the_order_of_the_offsets_that_it_shows(client, save):
    save("Mine", daily(9))
    shown = re.findall(r">\(UTC([-+]\d\d):(\d\d)\)", client.get("/overview/").text)
    offsets = [float(f"{hours}.{minutes}") for hours, minutes in shown]
    assert len(offsets) > 100
    assert offsets == sorted(offsets)


NEW_YORK, LONDON = "Eastern Standard Time", "GMT Standard Time"


def collisions(client):
    return [row["Workflow"] for row in rows_of(client) if row["What"] == "collides"]


def test_staggering_makes_no_collision_at_a_clock_change(client, save):
    save("First", daily(8, zone=NEW_YORK))
    second = save("Second", daily(8, zone=NEW_YORK))
    save("London", daily(12, 1, LONDON))
    apply(client, proposed(client))
    assert minutes_of(second) == [[2]]
    assert collisions(client) == proposed(client) == []


def test_staggering_undoes_a_collision_at_a_clock_change(client, save):
    save("New York", daily(8, zone=NEW_YORK))
    save("London", daily(12, 0, LONDON))
    assert collisions(client)
    assert "Stagger them" in client.get("/overview/").text
    apply(client, proposed(client))
    assert collisions(client) == proposed(client) == []


def test_staggering_counts_what_a_filter_hides_and_does_not_move_it(client, save):
    shown = save("Shown", daily(9), tags="mine")
    save("Hidden", daily(9))
    save("Hidden too", daily(9, 1))
    page = client.get("/overview/stagger/", {"tag": "mine"}).text
    assert re.findall(r'name="move" value="([^"]+)"', page) == [f"{shown.pk}:1:0:2"]
    assert "the filters hide them: 2 workflows" in page


def test_no_collisions_is_said_only_of_what_was_compared(client, save):
    save("Nine", daily(9))
    save("Ten", daily(10))
    assert "No new collisions." in client.get("/overview/").text
    save("Poller", recurring("Minute", 5))
    save("Vague", recurring(start=None))
    part = client.get("/overview/").text.partition('id="clock-changes"')[2]
    assert "No new collisions among the 2 triggers compared." in part
    assert re.search(r"more than 12 times a day.*Poller", part)
    assert re.search(r"minutes are not known.*Vague", part)


@pytest.mark.parametrize("size", [13, 40])
def test_the_rest_of_a_list_opens(client, save, size):
    for number in range(size):
        save(f"Job {number}", daily(9))
    page = client.get("/overview/").text
    if link := re.search(r'href="(\?open=crowd-0)#crowd-0"', page):
        page = client.get(f"/overview/{link[1]}").text
    rest = re.search(r'<details id="crowd-0".*?</details>', page)[0]
    assert f"and {size - 2} more" in rest
    assert rest.count("<a ") == size - 2


def test_an_hourly_crowd_is_one_row_of_the_busiest_minutes(client, save):
    for number in range(4):
        save(f"Hourly {number}", recurring("Hour"))
    for hour in range(6):
        save(f"Joins at {hour}", daily(hour))
    for number in range(2):
        save(f"Daily {number}", daily(7, 15))
    page = client.get("/overview/").text
    assert re.findall(r'<strong>(\d+)</strong> <span class="muted">at once', page) == ["5", "2"]
    assert "Again every hour" in page


def test_a_slow_trigger_is_named_and_spoils_no_other(client, save):
    test = "@greater(mod(div(ticks(utcNow()),10000000),9999991),7)"
    for _ in range(3):
        save("Slow", recurring("Second") | {"conditions": [{"expression": test}]})
    save("Usual", daily(9) | {"conditions": [{"expression": "@less(dayOfWeek(utcNow()),6)"}]})
    *slow, usual = [row for row in rows_of(client) if row["Section"] == "workflow"]
    assert all("Counted in part" in row["Detail"] for row in slow)
    assert (usual["Count"], usual["Detail"]) == ("6", "Chicago time.")
