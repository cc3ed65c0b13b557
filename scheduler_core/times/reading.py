"""Reading dates, times and durations as people and tools write them."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple

from scheduler_core import lazy
from scheduler_core.times.formatting import MONTHS, WEEKDAYS
from scheduler_core.times.instants import DAY, to_wall, wall_datetime
from scheduler_core.times.zones import UTC_ZONE, Zone
from scheduler_core.wording import Message, shown

LEAP_YEAR = 2024  # Stands in for a year that is not written.
_LONGEST_TEXT = 80
_YEARS = range(1, 9801)  # Leaving out the end of the calendar keeps arithmetic in range.
_YEAR = lazy.pattern(r"(?<![\d.,:+])\d{4}(?!\d)|(?<=\.)\d{4}(?![\dZz])")
_NUMERIC_OFFSET = lazy.pattern(r"\d\s*[+-]\d\d(:?\d\d)?$")
_WEEKDAY = lazy.pattern(rf"\b({'|'.join(name[:3] for name in WEEKDAYS)})", re.IGNORECASE)
LONGEST_DURATION = 3660 * DAY


class UnclearDate(ValueError):
    """The text is plainly meant as a date, and the message says why it names no one day."""


class NoSuchDay(UnclearDate):
    """Its month is too short."""


class WrittenTime(NamedTuple):
    """A date and time as it was written, before a zone is applied."""

    wall: int
    offset: int | None  # None where no offset is written.
    has_z: bool

    def instant(self, zone: Zone) -> int:
        """Its instant. `zone` is used only if no offset was written."""
        return zone.instant(self.wall) if self.offset is None else self.wall - self.offset


def read_time(value: object) -> WrittenTime:
    """Reads a date and time in any spelling that leaves no doubt.

    Raises:
        UnclearDate: It could be either of two dates, or its month or weekday is not that day's.
        ValueError: `value` is no date, or its year is out of range. The message is for users.
    """
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise ValueError(_not_a_date(value))
    text = value.strip()
    try:
        reading = datetime.fromisoformat(text)
    except ValueError:
        reading = _read_spelling(text)
    if reading.year not in _YEARS:
        raise ValueError(f"{shown(text)} is outside the years {_YEARS[0]} to {_YEARS[-1]}.")
    offset = reading.utcoffset()
    has_z = offset == timedelta(0) and not _NUMERIC_OFFSET.search(text)
    return WrittenTime(
        to_wall(reading), None if offset is None else int(offset.total_seconds()), has_z
    )


def write_time(wall: int, zone: Zone) -> str:
    """A wall time in the form that Azure takes for that zone."""
    return wall_datetime(wall).isoformat() + ("Z" if zone is UTC_ZONE else "")


def safe_start(zone: Zone, now: int) -> int:
    """Today at 00:00 on the zone's clock, or yesterday where a clock change skips that."""
    midnight = zone.day(now) * DAY
    return midnight - DAY if zone.skips(midnight) else midnight


def real_date(year: int, month: int, day: int) -> date:
    """The date with these numbers. Raises NoSuchDay, which says how long the month is."""
    if year not in _YEARS or not 1 <= month <= len(MONTHS):
        raise NoSuchDay(f"There is no month {month} of the year {year}.")
    name, length = MONTHS[month - 1], monthrange(year, month)[1]
    if 1 <= day <= length:
        return date(year, month, day)
    has = f"has {length} days" if month != 2 else "has 28 days, or 29 in a leap year"
    written = f"{day} {name} {year}" if day == 29 else f"{day} {name}"
    raise NoSuchDay(Message(f"{shown(written)} is not a date.", f"{name} {has}."))


def check_weekday(day: date, weekday: int) -> None:
    """Raise UnclearDate unless the date falls on the weekday written with it. 0 is Sunday."""
    if (real := day.isoweekday() % 7) != weekday:
        written = shown(f"{day.day} {MONTHS[day.month - 1]} {day.year}")
        headline = f"{written} is a {WEEKDAYS[real]}, not a {WEEKDAYS[weekday]}."
        raise UnclearDate(Message(headline, "Correct the one that is wrong."))


def either_date(text: str, one: int, other: int, year: int | None = None) -> UnclearDate:
    """The error for a date whose two numbers could each be the month."""
    pairs = ((one, other), (other, one))
    readings = " or ".join(f"{d} {MONTHS[m - 1]} {year or ''}".strip() for d, m in pairs)
    return UnclearDate(
        Message(f"{shown(text)} could be either of two dates.", f"Write {readings}.")
    )


def _read_spelling(text: str) -> datetime:
    if not _YEAR.search(text) or re.search(r"(?i)(UTC|GMT)\s*[+-]", text):
        _refuse_missing_day(f"{text} {LEAP_YEAR}")
        raise ValueError(_not_a_date(text))
    try:
        one, other = _two_readings(text)
    except (ValueError, ArithmeticError) as error:
        _refuse_missing_day(text)
        raise ValueError(_not_a_date(text)) from error
    if one == other:
        if named := _WEEKDAY.search(text):
            check_weekday(one, [name[:3] for name in WEEKDAYS].index(named[0].title()))
        return one
    if (one.year, one.month, one.day) == (other.year, other.day, other.month):
        raise either_date(text, one.month, one.day, one.year)
    raise ValueError(_not_a_date(text))


def _two_readings(text: str) -> tuple[datetime, datetime]:
    """Readings that differ in every guess that the parser could make.

    It takes "27, 28 December 2027" for 20:27 in the year '27. So the second is of the text with
    the year moved by a whole cycle of the calendar, and is moved back.
    """
    from dateutil import parser

    one = parser.parse(text, default=datetime(2000, 1, 1), tzinfos=_only_utc)
    one.utcoffset()  # Raises for an offset of a day or more.
    cycle = 400 if one.year < 5000 else -400
    other = parser.parse(
        text.replace(f"{one.year:04}", f"{one.year + cycle:04}", 1),
        default=datetime(2004, 3, 3),
        dayfirst=not text[:4].isdigit(),
        tzinfos=_only_utc,
    )
    return one, other.replace(year=other.year - cycle)


def _refuse_missing_day(text: str) -> None:
    """Raise NoSuchDay if the text would be a date, were its month long enough."""
    if late := re.search(r"(?<![\d:])(29|3\d)(?![\d:])", text):
        one = other = None
        with suppress(ValueError, ArithmeticError):
            one, other = _two_readings(f"{text[: late.start()]}28{text[late.end() :]}")
        if one and one == other and one.day == 28:
            real_date(one.year, one.month, int(late[0]))


def _only_utc(name: str | None, offset: int | None) -> tzinfo | int | None:
    if offset is None and name:
        raise ValueError(f"{name} could be any of several zones")
    return UTC if offset == 0 else offset


def _not_a_date(value: object) -> Message:
    return Message(
        f"{shown(value)} is not a date and time.", "Write one such as 2027-01-04T08:00:00."
    )


def read_duration(value: object) -> int:
    """The seconds in an ISO 8601 duration. As in .NET, a month is 30 days and a year 365.

    Raises:
        ValueError: `value` is no duration, or is negative or over ten years.
    """
    import isodate

    text = value if isinstance(value, str) and len(value) <= _LONGEST_TEXT else ""
    try:
        duration = isodate.parse_duration(text.strip().upper())
        days = getattr(duration, "years", 0) * 365 + getattr(duration, "months", 0) * 30
        seconds = int(days * DAY) + int(duration.total_seconds())
    except (ValueError, ArithmeticError):
        seconds = -1
    if not 0 <= seconds <= LONGEST_DURATION:
        raise ValueError(
            f"{shown(value)} is not a length of time of up to ten years, such as PT15M or PT2H."
        )
    return seconds
