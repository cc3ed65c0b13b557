"""The whole overview as one table, which a spreadsheet can filter by section."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from designer.overview import wording
from designer.overview.survey import Entry, Survey
from scheduler_core.conditions import SearchLimit
from scheduler_core.fleet.crowds import busiest
from scheduler_core.fleet.encounters import why_left_out
from scheduler_core.fleet.meetings import Relation
from scheduler_core.fleet.member import Known, Member
from scheduler_core.times.formatting import WEEKDAYS
from scheduler_core.times.instants import to_date, wall_datetime
from scheduler_core.times.zones import Zone

_MOST_NAMES = 20
# Where the list separator is a semicolon or a tab, a cell can also begin after one of those.
_FORMULA = re.compile(r"[;\t\r\n](?=[ \"\xa0]*[=+\-@＝＋－＠])")


class Row(NamedTuple):
    section: str
    entry: Entry | None
    when: str
    what: str
    number: int | str = ""
    detail: str = ""


def table(survey: Survey, zone: Zone) -> bytes:
    """The CSV. Most cells repeat, so each is escaped once, and not in every row by csv.writer."""
    cell = cache(_cell)
    about = ["Workflow", "Owner", "Status", "App", "Tags"]
    headings = ["Section", *about, f"When ({zone.name})", "What", "Count", "Detail"]
    # Without the byte order mark, Excel reads UTF-8 as the machine's code page.
    lines = [BOM_UTF8 + b",".join(map(cell, headings))]
    nobody = b",".join(cell("") for _ in about)
    described = {
        (one.workflow, one.position): b",".join(
            map(cell, (one.name, one.owner or "", one.status, one.app, one.tags))
        )
        for one in survey.entries
    }
    for rows in (_workflows, _load, _clock_changes, _findings):
        for section, one, when, what, number, detail in rows(survey, zone):
            who = described[one.workflow, one.position] if one else nobody
            cells = cell(section), who, cell(when), cell(what), cell(number), cell(detail)
            lines.append(b",".join(cells))
    return b"\r\n".join([*lines, b""])


def _cell(value: str | int) -> bytes:
    """The value as a CSV field that no spreadsheet takes for a formula."""
    text = _FORMULA.sub(lambda separator: f"{separator[0]}'", f";{value}")[1:]
    if "," in text or '"' in text or "\r" in text or "\n" in text:
        text = '"' + text.replace('"', '""') + '"'
    return text.encode(errors="replace")


def _workflows(survey: Survey, zone: Zone) -> Iterator[Row]:
    for entry in survey.entries:
        member = entry.member
        runs = survey.load.runs_of(member) if member and member.known else ""
        when = _next_run(member, zone) if member and member.known is Known.TO_THE_MINUTE else ""
        detail = (f"{member.trigger.zone.name} time. " if member else "") + wording.doubt(entry)
        yield Row("workflow", entry, when, entry.sentence, runs, detail.strip())


def _next_run(member: Member, zone: Zone) -> str:
    try:
        first = member.next_run(member.now)
    except SearchLimit as limit:
        return f"Not before {_time(limit.reached, zone)}"
    return "" if first is None else _time(first, zone)


def _load(survey: Survey, zone: Zone) -> Iterator[Row]:
    for day, hours in zip(
        WEEKDAYS, survey.load.by_weekday_and_hour(survey.load.runs, zone), strict=True
    ):
        for hour, runs in enumerate(hours):
            yield Row("load", None, f"{day} {hour:02}:00", "runs", runs)
    entries = {entry.member: entry for entry in survey.entries}
    for crowd in busiest(survey.load, zone):
        when, size = _time(crowd.at, zone), len(crowd.members)
        days = "; ".join(filter(None, [wording.on_days(crowd.weekdays), wording.again(crowd)]))
        for member in crowd.members:
            yield Row("busiest minute", entries[member], when, "starts", size, days)


def _clock_changes(survey: Survey, zone: Zone) -> Iterator[Row]:
    entries = {entry.member: entry for entry in survey.entries}
    for night in survey.nights:
        section = f"clock change {to_date(night.day)}"
        for member, fate, detail in night.upsets:
            own_zone = member.trigger.zone
            when = _time(night.changes[own_zone].at, zone)
            yield Row(section, entries[member], when, fate, "", f"{own_zone.name}: {detail}.")
        for first_at, movers, relation, others in survey.comparison.encounters(night):
            what = "collides" if relation is Relation.WITH else "changes order"
            detail = f"Starts {relation} {wording.names(others, _MOST_NAMES)}."
            when, count = _time(first_at, zone), len(others)
            for mover in movers:
                yield Row(section, entries[mover], when, what, count, detail)
    for member in survey.members if survey.nights else ():
        if why := why_left_out(member):
            yield Row(
                "clock changes", entries[member], "", "not compared", "", f"Left out, as {why}."
            )


def _findings(survey: Survey, _zone: Zone) -> Iterator[Row]:
    for found in survey.findings:
        for case in found.cases:
            yield Row(found.severity, case.entry, "", found.code, "", case.message)


@lru_cache(maxsize=4096)  # Most rows share their times.
def _time(instant: int, zone: Zone) -> str:
    return f"{wall_datetime(zone.wall(instant)):%Y-%m-%d %H:%M}"
