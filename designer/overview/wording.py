"""How the overview words days and crowds of workflows, on the page and in the CSV."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from django.urls import reverse
from django.utils.safestring import SafeString

from designer.overview.survey import Entry
from designer.ui.html import element
from scheduler_core.fleet.change_nights import Night
from scheduler_core.fleet.crowds import Crowd
from scheduler_core.fleet.member import Known, Member
from scheduler_core.times.formatting import WEEKDAYS, format_time
from scheduler_core.times.instants import HOUR, WEEK
from scheduler_core.wording import listing

_OTHER_HOURS = 23
_MOST_TIMES = 3
_DOUBTS = {
    Known.TO_THE_MINUTE: "",
    Known.TO_THE_HOUR: "Counted by the hour only: with no start time, its minutes are unknown.",
    Known.NOT_AT_ALL: "Not counted: its times depend on when it was deployed or called.",
}


class Several(Protocol):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Member | Entry]: ...


def on_days(weekdays: list[int]) -> str:
    if len(weekdays) == len(WEEKDAYS):
        return "every day"
    return (
        "Mon to Fri" if weekdays == [1, 2, 3, 4, 5] else listing(WEEKDAYS[d][:3] for d in weekdays)
    )


def again(crowd: Crowd) -> str:
    """When else most of a crowd starts together, or nothing."""
    times = list(crowd.again)
    if len(times) == _OTHER_HOURS and len({time % HOUR for time in times}) == 1:
        return "again every hour"
    if len(times) > _MOST_TIMES:
        return f"mostly again at {len(times):,} other times of day"
    return f"again at {listing(map(format_time, times))}" if times else ""


def zones_of(night: Night) -> str:
    return listing(sorted(zone.name for zone in night.changes), most=4)


def link(one: Member | Entry) -> SafeString:
    return element("a", one.name, href=reverse("workflow", args=[one.workflow]))


def names(several: Several, most: int) -> str:
    first, more = [one.name for one in islice(several, most)], len(several) - most
    return listing([*first, f"{more:,} more"] if more > 0 else first)


def doubt(entry: Entry) -> str:
    """Why a trigger is missing from some of the overview. Empty where it is in all of it."""
    if entry.is_disabled:
        return "Disabled, so no runs are counted."
    if entry.member is None:
        return f"Not counted: {entry.sentence.lower()}."
    if stops := entry.member.searches_stopped_at:
        if min(stops) < entry.member.now + WEEK:
            return "Counted in part: its conditions take too long to work out for a whole week."
        return "Left out of the clock changes: its conditions take too long to work out."
    if entry.member.trigger.is_estimated:
        return "Estimated: with no start time, it is counted from its last change in Azure."
    if entry.member.trigger.may_run_less and entry.member.known is Known.TO_THE_MINUTE:
        return "Counted at most: a condition depends on more than the time."
    return _DOUBTS[entry.member.known]
