"""The box that takes words, a cron line or JSON."""

import json
import re
from html import unescape

import pytest

from tests.support.cases import cases_in
from tests.support.designing import Designer

NOW = "2027-01-05T10:17:00Z"
# Every third, which covers each kind of schedule, as the core's tests read them all.
PHRASES = [case for case in cases_in("phrases.jsonl") if "runs" in case][::3]


def opened(client, **query):
    return Designer.open(client, zone="Central Standard Time", now=NOW, **query)


def said(client, text, **query):
    return opened(client, **query).post(cron=text, action="say")


def answer(client, text):
    posted = {"posted": "1", "zone": "UTC", "cron": text, "action": "say", "now": NOW}
    return client.post("/", posted).text.partition('id="box-answer"')[2].partition("</section>")[0]


@pytest.mark.parametrize("case", PHRASES, ids=lambda case: case["id"])
def test_words_fill_the_form_and_the_form_keeps_their_runs(client, case):
    page = said(client, case["text"])
    assert page.runs[:5] == case["runs"][:5]
    assert page.post(cron="").runs[:5] == case["runs"][:5]


def test_times_by_weekday_fill_their_rule(client):
    page = said(client, "Mon-Thu 5pm; Fri 1pm")
    assert page.fields["rule_day_times"] == ["Monday to Thursday: 17:00; Friday: 13:00"]
    changed = page.post(rule_day_times="Mon: 8am\nSat: 09:00 to 11:00 every 30 min")
    assert changed.sentence == (
        "At 08:00 on Monday; every 30 minutes from 09:00 to 11:00, on Saturday"
    )
    assert "Mon to Thu: 17:00" in page.post(rule_day_times="17:00").error("rule_day_times")


def test_a_time_that_is_left_out_keeps_the_forms(client):
    assert said(client, "every Monday", hours="14").sentence == "At 14:00 every Monday"
    assert "so it runs at 09:00" in answer(client, "every Monday")


def test_the_tasks_name_is_shown_as_passed_over(client):
    assert "“send the report”" in answer(client, "send the report daily at 7am")


def test_a_refusal_marks_the_words_and_changes_nothing(client):
    before = opened(client)
    page = before.post(cron="daily at 9 unless it rains", action="say")
    assert (page.sentence, page.fields["cron"]) == (before.sentence, ["daily at 9 unless it rains"])
    assert "<mark>unless it rains</mark>" in answer(client, "daily at 9 unless it rains")
    assert "<b>" not in answer(client, "daily at 9 <b>x</b>")


def test_a_reading_is_a_button_that_fills_the_form(client):
    first = re.search(r'value="(say:[^"]*)"', answer(client, "biweekly on Friday from Jan 8"))[1]
    page = opened(client).post(action=unescape(first))
    assert page.fields["cron"] == ["every 2 weeks on Friday from Jan 8"]
    assert page.runs[:2] == ["2027-01-08T15:00:00Z", "2027-01-22T15:00:00Z"]


def test_each_text_replaces_all_of_the_last(client):
    page = said(client, "tomorrow at 3pm")
    assert page.sentence == "Once, at 15:00 on Wednesday 6 January 2027"
    page = page.post(cron="weekdays at 8am except US holidays until March 31", action="say")
    assert page.post(cron="Fridays at 4pm", action="say").sentence == "At 16:00 every Friday"


def test_json_fills_the_form_and_leaves_the_box(client):
    trigger = {"type": "Recurrence", "recurrence": {"frequency": "Minute", "interval": 5}}
    page = said(client, json.dumps(trigger))
    assert (page.sentence, page.fields["cron"]) == ("Every 5 minutes", [""])
    assert "line 1" in said(client, '{"recurrence": ').error("cron")


def test_without_javascript_any_button_reads_new_words_once(client):
    page = opened(client).post(cron="daily at 7am\r\n")
    assert page.sentence == "At 07:00 every day"
    assert page.post(hours="8").sentence == "At 08:00 every day"
    download = opened(client).post("/download/", cron="daily at 7am")
    assert json.loads(download.html)["recurrence"]["schedule"]["hours"] == [7]


def test_without_javascript_refused_words_stop_a_save_until_they_are_gone(client, member):
    client.force_login(member)
    page = opened(client).post(cron="biweekly", name="Report").post("/save/")
    assert "Not saved: the text in the box cannot be read." in page.text
    assert not member.workflows.exists()
    page.post("/save/", cron="")
    assert member.workflows.exists()
