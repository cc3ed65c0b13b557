"""Each country's weekend, weekend workdays and days on which offices close."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import holidays
import pytest

from scheduler_core import check
from scheduler_core.certain_days import RuleError, Rules, office_days, split_rules
from scheduler_core.certain_days.apply import written
from scheduler_core.certain_days.holidays import find_place, holidays_in, weekend_of
from scheduler_core.certain_days.working_days import working_days
from scheduler_core.parse import parse_trigger
from scheduler_core.times.instants import HOUR, to_instant
from scheduler_core.times.zones import zone_named
from scheduler_core.triggers.waits import UntilExpression
from tests.support.rule_helpers import NOW, WORKING_WEEK, export, plain, run_dates

LAST = {"days": "working", "not_on": "holidays"}


def since(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("place", "month", "last"),
    [
        ("Sweden", "2027-12-01", "2027-12-30"),
        ("Denmark", "2027-12-01", "2027-12-30"),
        ("Japan", "2027-12-01", "2027-12-30"),
        ("Germany", "2027-12-01", "2027-12-31"),
        ("Israel", "2027-10-01", "2027-10-31"),
        ("Saudi Arabia", "2027-04-01", "2027-04-29"),
        ("Kelantan", "2027-04-01", "2027-04-29"),
        ("Hong Kong", "2027-07-01", "2027-07-30"),  # Its offices close on Saturdays too.
    ],
)
def test_the_last_working_day(place, month, last):
    exported = export(plain(), holidays=place, **LAST)
    assert run_dates(exported, 1, since(month)) == [last]
    assert check(exported, NOW) == []


@pytest.mark.parametrize(
    ("place", "closed", "open_"),
    [
        ("Hong Kong", "2027-03-26", "2027-03-25"),
        ("Brazil", "2027-02-09", "2027-10-28"),
        ("Denmark", "2028-06-05", "2028-05-01"),
        ("Ontario", "2027-08-02", "2027-11-11"),
        ("Canada (nationwide)", "2027-10-11", "2027-08-02"),
        ("Zug", "2027-03-29", "2027-03-25"),
    ],
)
def test_a_day_on_which_offices_close_and_one_on_which_they_work(place, closed, open_):
    closed, open_ = date.fromisoformat(closed), date.fromisoformat(open_)
    listed = holidays_in(find_place(place), closed.year)
    assert (closed in listed, open_ in listed) == (True, False)


def test_every_name_and_category_in_the_table_is_still_in_the_package():
    import holidays

    for code, categories in office_days.ALSO_CLOSED.items():
        regions = (None, *holidays.country_holidays(code).subdivisions)
        for category, wanted in categories.items():
            names = " ".join(
                name
                for region in regions
                for name in holidays.country_holidays(
                    code, region, years=2027, categories=category, language="en_US"
                ).values()
            )
            assert names, code
            assert [each for each in wanted if each not in names] == []


def test_chinas_weekend_workdays_are_worked():
    now, start = since("2026-01-01"), "2026-01-01T00:00:00"
    china = {"not_on": "weekends holidays", "holidays": "China"}
    daily = export(plain(start=start), now, **china)
    assert run_dates(daily, 3, since("2026-02-13")) == ["2026-02-13", "2026-02-14", "2026-02-24"]
    last = export(plain(start=start), now, holidays="China", **LAST)
    assert run_dates(last, 1, since("2026-02-01")) == ["2026-02-28"]
    moved = export(plain("Month", start=start, monthDays=[15]), now, move="before", **china)
    assert run_dates(moved, 1, since("2026-02-01")) == ["2026-02-14"]
    assert "weekend days that are worked" in parse_trigger(daily).describe()
    chosen = export(plain(start=start), now, weekend="Saturday and Sunday", **china)
    assert run_dates(chosen, 2, since("2026-02-13")) == ["2026-02-13", "2026-02-24"]


def test_a_chosen_weekend_wins_and_is_restored():
    exported = export(plain(), holidays="Israel", weekend="Saturday and Sunday", **LAST)
    assert run_dates(exported, 1, since("2027-10-01")) == ["2027-10-29"]
    assert split_rules(exported)[1].chosen_weekend == (0, 6)
    assert weekend_of(find_place("Israel"), 2027) == (5, 6)


@pytest.mark.parametrize("country", ["Australia", "Canada", "Switzerland", "ES"])
def test_a_region_is_asked_for_where_holidays_are_regional(country):
    with pytest.raises(RuleError, match=r"differ by region.*nationwide"):
        export(plain(), holidays=country, **LAST)


def older(exported, **changes):
    """The export as it would be, had the rules found other days."""
    source, rules = split_rules(exported)
    return written(parse_trigger(source), replace(rules, **changes))


def test_an_export_with_other_holidays_keeps_its_runs_until_it_is_fixed():
    today = export(plain(), holidays="Sweden", **LAST)
    listed = split_rules(today)[1].holiday_dates
    old = older(today, holiday_dates=tuple(day for day in listed if day.day != 31))
    assert run_dates(old, 1, since("2027-12-01")) == ["2027-12-31"]
    (finding,) = check(old, NOW)
    assert (finding.code, finding.fix.trigger) == ("holidays-changed", today)
    assert "31 December 2027" in finding.message


def test_an_export_with_another_weekend_is_told_the_countrys():
    today = export(plain(), holidays="Israel", **LAST)
    (finding,) = check(older(today, country_weekend=(0, 6)), NOW)
    assert (finding.code, finding.fix.trigger) == ("holidays-changed", today)
    assert "Friday and Saturday" in finding.message


def test_an_export_for_a_regional_country_is_asked_for_its_region():
    today = export(plain(), holidays="Australia (nationwide)", **LAST)
    (finding,) = check(older(today, holidays="Australia"), NOW)
    assert (finding.code, finding.fix) == ("holidays-changed", None)
    assert "New South Wales" in finding.message


def test_holidays_that_change_no_run_to_come_are_no_finding():
    today = export(plain("Week", weekDays=WORKING_WEEK), not_on="holidays", holidays="Sweden")
    listed = split_rules(today)[1].holiday_dates
    kept = tuple(day for day in listed if day.weekday() < 5 and day > NOW.date())
    assert check(older(today, holiday_dates=kept), NOW) == []


@pytest.mark.parametrize("closes", ["24:00", "midnight"])
def test_a_window_to_the_end_of_the_day_adds_no_run_at_midnight(closes):
    exported = export(plain(), at="window", window_from="22:00", window_to=closes, window_every=60)
    assert exported["recurrence"]["schedule"] == {"hours": [22, 23], "minutes": [0]}
    assert exported["metadata"]["scheduleDesigner"]["window_to"] == "24:00"
    assert split_rules(exported)[1].window.last == 86399


def test_rules_on_a_sliding_window_say_that_windows_are_dropped():
    hourly = plain("Hour", start="2027-03-02T09:00:00") | {"type": "SlidingWindow"}
    (finding,) = check(export(hourly, not_on="weekends"), NOW)
    assert (finding.code, finding.fix.trigger) == ("windows-dropped", hourly)
    assert "6 Mar" in finding.message
    assert check(export(hourly, end="date", until="2027-04-01"), NOW) == []


@pytest.mark.parametrize(
    ("place", "zone_id", "calendar"),
    [
        ("England", "GMT Standard Time", ("GB", "ENG")),
        ("China", "China Standard Time", ("CN",)),  # It works on some weekend days.
        ("Israel", "Israel Standard Time", ("IL",)),
    ],
)
def test_a_wait_ends_on_the_packages_next_working_day(place, zone_id, calendar):
    zone, working = (
        zone_named(zone_id),
        working_days(Rules(holidays=place, listed_until=2026), date(2025, 1, 1)),
    )
    wait = UntilExpression.next_working_day(9 * HOUR, zone, working)
    assert wait.as_working_day() == (9 * HOUR, zone, working)
    known = holidays.country_holidays(*calendar, years=range(2024, 2028))
    for days in range(730):
        begins = datetime(2025, 1, 1, 17, tzinfo=zone.tz) + timedelta(days)
        due = known.get_nth_working_day(begins.date(), 1)
        ends = datetime(due.year, due.month, due.day, 9, tzinfo=zone.tz)
        assert wait.resumes(to_instant(begins)) == to_instant(ends)


@pytest.mark.parametrize(
    ("place", "year", "month", "days"),
    [
        ("Ireland", 2020, 12, [25, 26, 28]),
        ("Ireland", 2021, 12, [25, 26, 27, 28]),
        ("Ireland", 2022, 12, [25, 26, 27]),
        ("Ireland", 2024, 12, [25, 26]),
        ("Ireland", 2022, 1, [1, 3]),
        ("Ireland", 2019, 3, [17, 18]),
        ("Ontario", 2023, 7, [1, 3]),
        ("Ontario", 2021, 12, [25, 26, 27, 28]),
    ],
)
def test_a_holiday_at_the_weekend_has_its_substitute(place, year, month, days):
    assert [day.day for day in holidays_in(find_place(place), year) if day.month == month] == days
