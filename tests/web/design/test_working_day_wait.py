"""A wait until the next working day follows the trigger's weekend and days off."""

import json

import pytest

from designer.design.links import designer_link
from scheduler_core.triggers.wait_chain import wait_actions
from tests.support.designing import Designer
from tests.support.rule_helpers import export, plain

pytestmark = pytest.mark.django_db
MAUNDY_THURSDAY = "2027-03-25T08:00:00Z"
ENGLAND = {"rule_not_on": "holidays", "rule_holidays": "England"}
_CLOCK = "convertFromUtc(addSeconds(utcNow(), 5), 'GMT Standard Time')"
# As 1.0.0 wrote it.
OVER_THE_WEEKEND = (
    f"@convertToUtc(concat(addDays({_CLOCK}, if(equals(dayOfWeek({_CLOCK}), 5), 3, "
    f"if(equals(dayOfWeek({_CLOCK}), 6), 2, 1)), 'yyyy-MM-dd'), 'T09:00:00'), 'GMT Standard Time')"
)


def waiting(client, **query):
    usual = {"frequency": "Day", "zone": "GMT Standard Time", "now": MAUNDY_THURSDAY}
    return Designer.open(client, wait="workday", wait_value="09:00", **usual | query)


def pasted(client, definition):
    page = Designer.open(client, now=MAUNDY_THURSDAY)
    return page.post(code_text=json.dumps(definition)).post()


def definition_of(page):
    return page.post(action="set:code=consumption").code["definition"]


def first_resume(page):
    return page.text.partition("resumes ")[2][:21].strip()


def with_old_wait(**rules):
    actions = wait_actions([{"until": {"timestamp": OVER_THE_WEEKEND}}])
    return {"triggers": {"Recurrence": export(plain(), **rules)}, "actions": actions}


@pytest.mark.parametrize(
    ("rules", "resumes"),
    [
        ({}, "Fri 26 Mar 2027 09:00"),
        (ENGLAND, "Tue 30 Mar 2027 09:00"),
        ({"rule_not_on": "dates", "rule_dates": "26-30 March 2027"}, "Wed 31 Mar 2027 09:00"),
        (
            {
                "rule_not_on": "shutdown",
                "rule_shutdown_from": "26 Mar",
                "rule_shutdown_to": "9 Apr",
            },
            "Mon 12 Apr 2027 09:00",
        ),
        ({"rule_weekend": "Friday, Saturday"}, "Sun 28 Mar 2027 09:00"),
    ],
    ids=str,
)
def test_it_passes_the_days_off_in_the_preview_the_link_and_the_export(client, rules, resumes):
    page = waiting(client, **rules)
    assert (first_resume(page), page.findings) == (resumes, [])
    assert first_resume(page.reloaded()) == resumes
    exported = definition_of(page)
    link = designer_link(exported["triggers"]["Recurrence"], exported["actions"])
    assert first_resume(Designer.open(client, link=f"{link}&now={MAUNDY_THURSDAY}")) == resumes
    again = pasted(client, exported)
    assert (first_resume(again), again.findings) == (resumes, [])
    assert first_resume(again.post(wait_value="10:00")) == resumes.replace("09:00", "10:00")


def test_an_older_wait_is_kept_and_flagged_until_it_is_fixed(client):
    old = with_old_wait(not_on="holidays", holidays="England")
    page = pasted(client, old)
    assert definition_of(page)["actions"] == old["actions"]
    assert first_resume(page) == "Fri 26 Mar 2027 09:00"
    assert page.findings == ["wait-ignores-days-off"]
    fixed = page.post(action="fix:wait-ignores-days-off")
    assert (first_resume(fixed), fixed.findings) == ("Tue 30 Mar 2027 09:00", [])


def test_an_older_wait_opens_though_the_form_could_not_write_it_now(client):
    old = with_old_wait(not_on="shutdown", shutdown_from="1 May", shutdown_to="30 Sep")
    assert first_resume(pasted(client, old)) == "Fri 26 Mar 2027 09:00"


def test_extending_the_holidays_extends_the_wait(client):
    page = waiting(client, **ENGLAND, rule_listed_until="2027", now="2027-12-01T08:00:00Z")
    assert page.findings == ["holidays-run-out"]
    fixed = page.post(action="fix:holidays-run-out")
    assert fixed.findings == []
    assert (
        '"2030-12-24":3'
        in definition_of(fixed)["actions"]["Delay_until"]["inputs"]["until"]["timestamp"]
    )


def test_days_off_that_the_trigger_does_not_have_are_not_edited_away(client):
    definition = definition_of(waiting(client, **ENGLAND))
    definition["triggers"] = {"Recurrence": plain()}
    page = pasted(client, definition).post(action="add-wait:delay")
    assert definition["actions"]["Delay_until"]["inputs"] in [
        action["inputs"] for action in definition_of(page)["actions"].values()
    ]


@pytest.mark.parametrize(
    ("last", "more", "error"),
    [("30 Sep", {}, "a run must end within 90"), ("25 Jul", {"rule_listed_until": "2032"}, "hold")],
)
def test_a_wait_that_azure_could_not_make_is_refused(client, last, more, error):
    shutdown = {"rule_not_on": "shutdown", "rule_shutdown_from": "1 May", "rule_shutdown_to": last}
    assert error in waiting(client, **shutdown, **more).error("wait-0")
