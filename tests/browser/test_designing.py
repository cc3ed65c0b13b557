"""The designer in a real browser."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from designer.models import Status, Workflow
from scheduler_core.times.instants import HOUR
from scheduler_core.times.zones import zone_named
from scheduler_core.triggers.wait_chain import wait_actions
from scheduler_core.triggers.waits import UntilExpression, WorkingDays
from tests.support.rule_helpers import export, plain


def settle(page):
    expect(page.locator("#draft")).not_to_have_attribute("aria-busy", "true")


def open_designer(page):
    page.goto("/")
    expect(page.locator("#zone")).to_have_value("(UTC+00:00) Dublin, Edinburgh, Lisbon, London")
    settle(page)
    return page.locator(".sentence")


def pick_half_past_two_central(page):
    page.get_by_label("09", exact=True).uncheck()
    page.get_by_label("02", exact=True).check()
    page.get_by_label(":00", exact=True).uncheck()
    page.get_by_label(":30", exact=True).check()
    page.get_by_label("Time zone", exact=True).fill("chicago")


def test_a_newcomers_whole_path(page, context, administrator, password, assert_accessible):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    sentence = open_designer(page)
    pick_half_past_two_central(page)
    page.keyboard.press("Enter")
    expect(sentence).to_have_text("At 02:30, Monday to Friday")
    expect(page.locator(".risky-hint")).to_be_visible()
    expect(page.locator("[data-finding]")).to_have_attribute("data-finding", "dst-window")
    expect(page.locator("#quiet-changes")).to_contain_text("02:30 is 07:30 UTC instead of 08:30")
    assert_accessible()

    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = json.loads(page.evaluate("navigator.clipboard.readText()"))
    assert copied["recurrence"]["timeZone"] == "Central Standard Time"

    page.get_by_label("Workflow name").fill("archive-invoices")
    page.keyboard.press("Enter")
    page.get_by_label("Username").fill(administrator.username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(sentence).to_have_text("At 02:30, Monday to Friday")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("archive-invoices")
    assert Workflow.objects.get().definition["triggers"] == {"Recurrence": copied}

    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("link", name="archive-invoices").click()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("main")).to_contain_text("Approved")
    assert Workflow.objects.get().status == Status.APPROVED


def test_the_last_keystroke_wins_and_focus_stays(page):
    sentence = open_designer(page)
    page.get_by_label("Frequency").select_option("Second")
    interval = page.get_by_label("Interval")
    interval.fill("")
    interval.press_sequentially("1234567", delay=0)
    interval.press("ArrowLeft")
    interval.press("Backspace")
    expect(sentence).to_contain_text("Every 123,457 seconds")
    expect(interval).to_be_focused()
    assert interval.evaluate("input => input.selectionStart") == 5


def test_reload_and_back(page):
    sentence = open_designer(page)
    page.get_by_label("Frequency").select_option("Day")
    page.get_by_label("01", exact=True).check()
    page.get_by_label("Workflow name").fill("not-in-the-link")
    expect(sentence).to_have_text("At 01:00 and 09:00 every day")
    settle(page)
    page.reload()
    expect(page.get_by_label("Workflow name")).to_have_value("not-in-the-link")
    assert "not-in-the-link" not in page.url
    page.get_by_role("button", name="Move to 03:00").first.click()
    expect(sentence).to_have_text("At 03:00 and 09:00 every day")
    expect(page.get_by_label("03", exact=True)).to_be_checked()
    page.go_back()
    expect(sentence).to_have_text("At 01:00 and 09:00 every day")
    expect(page.get_by_label("01", exact=True)).to_be_checked()


def test_back_undoes_a_fix_that_leaves_the_address_as_it_was(page):
    trigger = export(plain(), not_on="holidays", holidays="England")
    wait = UntilExpression.next_working_day(
        9 * HOUR, zone_named("GMT Standard Time"), WorkingDays()
    )
    page.goto("/?now=2027-03-25T07:00:00Z")
    definition = {"triggers": {"Recurrence": trigger}, "actions": wait_actions([wait.inputs()])}
    page.locator("#cron").fill(json.dumps(definition))
    finding = page.locator("[data-finding=wait-ignores-days-off]")
    finding.get_by_role("button").click()
    expect(finding).to_have_count(0)
    settle(page)
    page.go_back()
    expect(finding).to_be_visible()


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_without_javascript(page):
    page.goto("/")
    pick_half_past_two_central(page)
    page.get_by_label("Frequency").select_option("Day")
    expect(page.get_by_label("Monday", exact=True)).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("[data-finding]")).to_have_attribute("data-finding", "dst-skipped-time")
    page.get_by_title("Sun 14 Mar 2027").click()
    expect(page.locator(".picked-day")).to_contain_text("03:30 (moved from 02:30)")
    page.get_by_role("button", name="Move to 03:30").click()
    expect(page.locator(".sentence")).to_have_text("At 03:30 every day")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert json.loads(download.value.path().read_text())["recurrence"]["schedule"]["hours"] == [3]


def test_the_form_follows_the_code_as_it_is_typed(page):
    sentence = open_designer(page)
    editor = page.locator("#code_text")
    editor.fill('{"type": "Recurrence", "recurrence": {"frequency": "Minute", "interval": 5}')
    expect(page.locator("#error-code_text")).to_contain_text("line 1")
    page.get_by_label("Workflow name").fill("a")
    settle(page)
    editor.press("Control+End")
    editor.press_sequentially("}")
    expect(sentence).to_have_text("Every 5 minutes")
    expect(page.get_by_label("Frequency")).to_have_value("Minute")
    expect(editor).to_be_focused()


def test_a_reload_keeps_what_is_half_typed(page):
    open_designer(page)
    page.get_by_label("When should it run?").fill("0 9 *")
    page.locator("#code_text").fill('{"type": ')
    expect(page.locator("#error-code_text")).to_contain_text("line 1")
    settle(page)
    page.reload()
    expect(page.locator("#error-code_text")).to_contain_text("line 1")
    expect(page.locator("#code_text")).to_have_value('{"type": ')
    expect(page.get_by_label("When should it run?")).to_have_value("0 9 *")


@contextmanager
def slow_answer(page):
    """Holds back the answer to the first change."""
    held = []
    page.route("**/", lambda route: held.append(route), times=1)  # noqa: PLW0108
    yield
    for _ in range(500):  # Playwright reports the request only during one of its own calls.
        page.wait_for_timeout(10)
        if held:
            break
    held[0].continue_()
    settle(page)


def test_a_slow_answer_does_not_undo_a_later_choice(page):
    sentence = open_designer(page)
    with slow_answer(page):
        page.get_by_label("Once", exact=True).check()
        page.get_by_label("Recurrence", exact=True).check()
    expect(sentence).to_have_text("At 09:00, Monday to Friday")


def test_code_and_a_toggle_that_wait_together_both_count(page):
    sentence = open_designer(page)
    editor = page.locator("#code_text")
    with slow_answer(page):
        page.get_by_label("Workflow name").fill("a")
        editor.fill(editor.input_value().replace("[9]", "[7]"))
        page.get_by_label("Saturday", exact=True).check()
    expect(sentence).to_have_text("At 07:00, Monday to Saturday")


def test_a_double_click_removes_one_wait(page):
    page.goto("/?" + "&".join(f"wait=delay&wait_value={n}&wait_unit=Hour" for n in (1, 2, 3)))
    expect(page.locator("#runs")).to_contain_text("London")
    settle(page)
    with slow_answer(page):
        page.get_by_role("button", name="Remove").first.dblclick()
    expect(page.locator("[name=wait_value]")).to_have_count(2)
    page.locator("#wait-0").fill("5")
    expect(page.locator(".sentence")).to_contain_text("waits 5 hours")


def test_a_clicked_button_is_redrawn_too(page):
    open_designer(page)
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("[data-run]")).to_have_count(30)
    expect(page.locator("#runs .controls")).to_have_text("Show fewerShow more")


def test_the_year_by_keyboard(page):
    open_designer(page)
    page.get_by_title("Mon 1 Mar 2027").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".picked-day")).to_contain_text("Tuesday 9 March 2027: 1 run")
    expect(page.get_by_title("Tue 9 Mar 2027")).to_be_focused()


def test_a_lost_connection_is_shown(page, context, console_errors):
    sentence = open_designer(page)
    page.route("**/*", lambda route: route.abort())
    page.get_by_role("button", name="Weekend").click()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#runs")).to_have_css("opacity", "0.3")  # A phone gives #preview no box.
    page.unroute("**/*")
    page.get_by_role("button", name="Try again").click()
    expect(sentence).to_have_text("At 09:00 on Saturday and Sunday")
    expect(page.locator("#offline")).to_be_hidden()
    assert console_errors
    console_errors.clear()


@pytest.mark.parametrize(
    "address",
    [
        "/examples/",
        "/?frequency=Month&month_by=both&minutes=7&interval=0",
        "/?kind=window&outage_for=2h&takes=90m&wait=delay&wait_value=5&wait_unit=Minute",
        "/?kind=job&day=2027-03-02",
    ],
)
def test_it_fits_a_phone_and_axe_finds_nothing(page, assert_accessible, address):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible()


def test_a_half_typed_city_gives_its_own_holidays(page):
    open_designer(page)
    page.locator("#zone").fill("Stockh")
    expect(page.locator('#zone-options [aria-selected="true"]')).to_contain_text("Stockholm")
    page.keyboard.press("Tab")
    expect(page.locator("#zone")).to_have_value("Europe/Stockholm")
    settle(page)
    page.locator("summary", has_text="Only on certain days").click()
    page.locator('[name="rule_not_on"][value="holidays"]').check()
    expect(page.locator('[name="rule_holidays"]')).to_have_value("Sweden")
