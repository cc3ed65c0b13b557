"""A column of times, in the spellings of Azure, its tools and spreadsheets."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import pairwise, repeat
from operator import sub
from typing import NamedTuple, NoReturn

from scheduler_core.files.history.table import DATE_ORDERS, Answers, DateOrder, Question, unit_of
from scheduler_core.times.formatting import MONTHS
from scheduler_core.times.instants import DAY, EPOCH, HOUR, MINUTE, to_day
from scheduler_core.times.reading import read_time, real_date
from scheduler_core.times.zone_search import UnclearZone, read_zone_name
from scheduler_core.times.zones import Zone
from scheduler_core.wording import shown

_SPELT = re.compile(
    r"(?P<date>.{6,40}?)(?:,? +(?:at +)?|T|,)"
    r"(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d{1,9})?)?"
    r" *(?:(?P<half>[ap])\.? ?m\.?)? *(?P<utc>Z|UTC|GMT)?"
    r" *(?:(?P<sign>[+-])(?P<hours>[01]?\d):?(?P<minutes>[0-5]\d)?(?: \([a-z ]+\))?)?"
    r"(?: (?-i:[A-Z]{2,3}T))?",  # CST and the like stand for several zones, so we ask.
    re.IGNORECASE | re.ASCII,
)
_NUMERIC_DATE = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)", re.ASCII)
_SERIAL = re.compile(r"[45]\d{4}[.,]\d{1,15}", re.ASCII)  # A spreadsheet's days since 1900.
_HALF_FIRST = re.compile(r" ?(?:(上午|午前|오전)|下午|午後|오후) ?([\d:]+)$")
_SERIAL_OF_1970 = 25_569
_UNIX = re.compile(r"(?:/Date\()?([12]\d{9})(?:\d{3}|\.\d+)?(?:\)/)?", re.ASCII)
_EARLIEST, _LATEST = 946_684_800, 7_258_118_400  # The years 2000 and 2200.
_LONGEST = 80
_FIRST_YEAR = 15  # Logic Apps began in 2015.


class BadTime(ValueError):
    """The cell in the row with this index is not a time."""

    def __init__(self, row: int, problem: str) -> None:
        super().__init__(problem)
        self.row = row


class Times(NamedTuple):
    """The instants of a column."""

    instants: list[int]
    has_unsure_pass: bool = False  # One could be on either pass of a repeated hour.
    zone: Zone | None = None  # The clock that those without a zone were read on.


def is_time(cell: str) -> bool:
    """Whether a cell holds a date with a time of day, in any order of day and month."""
    cell = _tidied(cell)
    for order in DATE_ORDERS:
        with suppress(ValueError):
            return bool(_read(cell, order))
    return False


def is_to_the_minute(cell: str) -> bool:
    """Whether a cell spells out a time that has no seconds."""
    cell = _with_midnight(_tidied(cell))
    spelt = len(cell) <= _LONGEST and _SPELT.fullmatch(cell)
    return bool(spelt and not spelt["second"])


def read_times(cells: Sequence[str], heading: str, answers: Answers) -> Times:
    """Read a column of times, in the order of its file.

    Raises:
        BadTime: A cell is no time.
        Question: The order of day and month, or the zone, is open.
    """
    with suppress(ValueError, TypeError):  # As Azure writes them, which is by far the quickest.
        elapsed = map(sub, map(datetime.fromisoformat, cells), repeat(EPOCH))
        instants = [each.days * DAY + each.seconds for each in elapsed]
        if not instants or _EARLIEST <= min(instants) <= max(instants) < _LATEST:
            return Times(instants)
    cells = [_with_midnight(_tidied(cell)) for cell in cells]
    order = answers.dates or _date_order(cells)
    readings = []
    for row, cell in enumerate(cells):
        try:
            readings.append(_read(cell, order))
        except ValueError as error:
            raise BadTime(row, str(error)) from None
    local = [row for row, (_, is_local) in enumerate(readings) if is_local]
    instants = [seconds for seconds, _ in readings]
    if not local:
        return Times(instants)
    zone = _zone(heading, cells[local[0]], answers)
    return _on_clock(zone, instants, local if instants[0] <= instants[-1] else local[::-1])


def _tidied(cell: str) -> str:
    """With plain spaces: Windows and browsers write narrow ones, and marks of direction."""
    if cell.isascii():
        return cell.strip()
    cell = " ".join(re.sub("[\u200e\u200f\ufeff]", "", cell).split())
    # Chinese, Japanese and Korean put the half of the day before the time.
    return _HALF_FIRST.sub(lambda half: f" {half[2]} {'AM' if half[1] else 'PM'}", cell)


def _with_midnight(cell: str) -> str:
    """A spreadsheet writes midnight as a day with no time."""
    if len(cell) == 5 and cell.isdigit():
        return f"{cell}.0"
    return f"{cell} 00:00" if len(cell) <= 10 and _NUMERIC_DATE.fullmatch(cell) else cell


def _read(cell: str, order: DateOrder) -> tuple[int, bool]:
    """A cell's instant and False or, if it names no zone, its wall time and True."""
    if spelt := len(cell) <= _LONGEST and _SPELT.fullmatch(cell):
        date, hour, minute, second, half, utc, sign, hours, minutes = spelt.groups()
        hour = int(hour) % 12 + 12 * (half in "pP") if half and int(hour) <= 12 else int(hour)
        if hour > 23 or int(minute) > 59 or int(second or 0) > 59:
            raise ValueError(f"{shown(cell)} has no such time of day.")
        seconds = _day(date, order) * DAY + hour * HOUR + int(minute) * MINUTE + int(second or 0)
        if sign:
            seconds -= int(f"{sign}1") * (int(hours) * HOUR + int(minutes or 0) * MINUTE)
        is_local = not (utc or sign)
    elif _SERIAL.fullmatch(cell):
        seconds, is_local = round((float(cell.replace(",", ".")) - _SERIAL_OF_1970) * DAY), True
    elif unix := _UNIX.fullmatch(cell):
        seconds, is_local = int(unix[1]), False
    elif re.fullmatch(r"\d\d:\d\d[.,]\d", cell):
        problem = f"{shown(cell)} has lost its date and hour, as Excel saves times with fractions."
        raise ValueError(f"{problem} Give the file as it was downloaded.")
    elif re.match(r"[A-Za-z]{3} \d\d?, \d\d?:", cell):
        raise ValueError(f"{shown(cell)} has no year. Download the runs as CSV instead.")
    elif re.search(r"\d:\d\d|\dT\d{4}", cell[:_LONGEST]):
        written = read_time(cell)
        seconds, is_local = written.wall - (written.offset or 0), written.offset is None
    else:
        raise ValueError(f"{shown(cell)} is not a date with a time, such as 2027-01-04T08:00:00Z.")
    if not _EARLIEST <= seconds < _LATEST:
        raise ValueError(f"{shown(cell)} is outside the years 2000 to 2199.")
    return seconds, is_local


@lru_cache(maxsize=8192)
def _day(date: str, order: DateOrder) -> int:
    if not (numbers := _NUMERIC_DATE.fullmatch(date)):
        if re.fullmatch(r"\d\d?-[A-Za-z]{3}-\d\d", date):  # As Excel writes it: 05-Jun-26.
            date = f"{date[:-2]}20{date[-2:]}"
        return read_time(date).wall // DAY
    day, month, year = int(numbers[1]), int(numbers[3]), int(numbers[4])
    if order == "month-first":
        day, month = month, day
    elif order == "year-first" and year < 100:
        day, year = year, day
    return to_day(real_date(year + 2000 * (year < 100), month, day))


def _date_order(cells: Sequence[str]) -> DateOrder:
    """The order that some date proves. Raises Question if it matters and none does."""
    dates = [
        found
        for text in dict.fromkeys(c[:12] for c in cells)
        if (found := _NUMERIC_DATE.match(text))
    ]
    if _may_open_with_year(dates):
        one, month, other = int(dates[0][1]), MONTHS[int(dates[0][3]) - 1], int(dates[0][4])
        _ask(
            dates[0][0],
            {
                "day-first": f"{one} {month} {2000 + other}",
                "year-first": f"{other} {month} {2000 + one}",
            },
        )
    for date in dates:
        if int(date[1]) > 12 or int(date[3]) > 12:
            return "day-first" if int(date[1]) > 12 else "month-first"
    for date in dates:
        one, other = int(date[1]), int(date[3])
        # Dots follow the day, except where people also write AM and PM.
        if one != other and one and other and (date[2] != "." or cells[0][-1:] in "mM"):
            choices = {
                "day-first": f"{one} {MONTHS[other - 1]}",
                "month-first": f"{other} {MONTHS[one - 1]}",
            }
            _ask(date[0], choices)
    return "day-first"


def _may_open_with_year(dates: list[re.Match[str]]) -> bool:
    """Whether dates such as 26-06-14 are as likely to begin with their year as to end with it."""
    firsts, months, lasts = ({int(date[part]) for date in dates} for part in (1, 3, 4))
    if not dates or min(firsts) < _FIRST_YEAR or months - set(range(1, 13)) or max(lasts) > 31:
        return False
    return len(lasts) > len(firsts) or min(lasts) < _FIRST_YEAR


def _ask(date: str, choices: dict[str, str]) -> NoReturn:
    raise Question("dates", f"Is {shown(date)} {' or '.join(choices.values())}?", choices)


def _zone(heading: str, example: str, answers: Answers) -> Zone:
    if unit := unit_of(heading):
        with suppress(UnclearZone):
            return read_zone_name(unit.replace(" and ", " & "), near=answers.zone)
    if answers.zone:
        return answers.zone
    raise Question("zone", f"{shown(example)} names no time zone. Which clock is it on?", {})


def _on_clock(zone: Zone, times: list[int], local: list[int]) -> Times:
    """Turn the wall times in the rows `local`, which are oldest first, into instants."""
    repeated: dict[int, list[int]] = {}  # The rows in each repeated hour, by its clock change.
    for row in local:
        wall = times[row]
        change = zone.next_change(wall - 2 * DAY)
        if change.jump < 0 and change.start <= wall < change.end:
            repeated.setdefault(change.at, []).append(row)
        times[row] = zone.instant(wall)
    is_unsure = False
    for at, rows in repeated.items():
        # The second pass begins where the times stop going forward.
        steps = enumerate(pairwise(rows), 1)
        turn = next((n for n, (one, other) in steps if times[other] < times[one] + 5), None)
        is_unsure |= turn is None
        for row in rows[turn:] if turn else ():
            times[row] -= zone.next_change(at - 1).jump
    return Times(times, is_unsure, zone)
