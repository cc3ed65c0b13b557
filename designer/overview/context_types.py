"""The shape of what context.py hands to the overview's templates."""

from typing import Literal, TypedDict

from django.core.paginator import Page
from django.utils.safestring import SafeString

from designer.overview.filters import Filters
from scheduler_core.fleet.load import Lane


class Unpictured(TypedDict):
    """Workflows that run so often that the pictures leave them out."""

    who: SafeString
    runs: str  # In an hour.


class Doubt(TypedDict):
    reason: str
    who: SafeString


class LaneRow(TypedDict):
    who: SafeString
    others: str
    marks: SafeString
    runs: str


class Timeline(TypedDict):
    since: str
    peak: str
    bars: SafeString
    axis: SafeString
    lanes: list[LaneRow]
    page: "Page[Lane]"
    earlier: str  # The link to the previous page, if there is one.
    later: str


class CrowdRow(TypedDict):
    time: str
    days: str
    count: str
    share: str
    again: str
    who: SafeString


class NightTab(TypedDict):
    href: str
    is_chosen: bool
    date: str
    way: Literal["Forward", "Back"]
    zones: str
    fates: list[tuple[str, str]]  # A severity, and a count in words.


class Meetings(TypedDict):
    title: str
    none: str  # Said when there are no rows.
    rows: str


class ClockChanges(TypedDict):
    tabs: list[NightTab]
    title: str  # This and the rest are of the chosen night.
    upsets: str
    has_unknown: bool  # Whether some trigger's runs that night are not known.
    has_collisions: bool
    meetings: list[Meetings]
    left_out: list[Doubt]


class FindingRow(TypedDict):
    code: str
    severity: str
    help: str
    count: str
    accepted: int
    rows: SafeString


class EmptyOverviewContext(TypedDict):
    """The page when no workflow passes the filters."""

    filters: Filters


class OverviewContext(EmptyOverviewContext):
    zone: str
    query: str
    totals: list[tuple[str, str]]
    hours: list[str]
    heat_rows: SafeString
    unpictured: Unpictured | None
    doubts: list[Doubt]
    day: Timeline
    crowds: list[CrowdRow]
    findings: list[FindingRow]
    clock_changes: ClockChanges | None
