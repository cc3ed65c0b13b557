"""The staggering proposal as a form, and the edits that it makes."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.safestring import SafeString

from designer.models import EditConflict, Status, Workflow
from designer.overview import wording
from designer.overview.filters import Filters
from designer.overview.survey import Entry, Survey
from scheduler_core.conditions import SearchLimit
from scheduler_core.conditions.search.budget import turn
from scheduler_core.fleet.crowds import Crowd, busiest
from scheduler_core.fleet.encounters import LeftOut
from scheduler_core.fleet.later_weeks import LaterWeek, weeks_after
from scheduler_core.fleet.load import Load
from scheduler_core.fleet.member import Member
from scheduler_core.fleet.stagger import MOST_MOVES, delayed, propose
from scheduler_core.times.formatting import format_time
from scheduler_core.times.instants import MINUTE, to_instant
from scheduler_core.wording import plural, shown
from scheduler_core.workflows.outline import outline

# A ticked row: the workflow, the version shown, which of its triggers, and the minutes of delay.
_MOVE = re.compile(r"(\d{1,9}):(\d{1,9}):(\d{1,4}):(\d{1,2})", re.ASCII)


class Outcome(NamedTuple):
    saved: int
    refusals: list[str]


class MoveRow(TypedDict):
    value: str  # As _MOVE reads it.
    name: str
    link: SafeString
    zone: str
    before: str
    after: str
    delay: str
    is_approved: bool


class CrowdChange(TypedDict):
    time: str
    days: str
    before: str
    after: str


class StaggerContext(TypedDict):
    filters: Filters
    query: str
    zone: str
    moves: list[MoveRow]
    count: str
    is_cut: bool
    not_mine: str
    hidden: str  # How many workflows the filters hide.
    unseen: str  # How many triggers have minutes that are not known.
    is_crowded: bool
    peak_before: str
    peak_after: str
    crowds: list[CrowdChange]


def proposal(survey: Survey, user: User, filters: Filters, longest: int) -> StaggerContext:
    """Delays of up to `longest` minutes that thin the busiest minutes and undo collisions.

    `survey` has all the workflows that `user` sees, as those that `filters` hide still run. Only
    those that pass the filters, and that `user` may edit, are moved.
    """
    load, zone = survey.load, filters.zone
    listed = set(filters.workflows().values_list("pk", flat=True))
    editable = set(Workflow.objects.editable_by(user).values_list("pk", flat=True))
    crowds = busiest(load, zone, [each for each in load.times if each.workflow in listed])
    entries = {entry.member: entry for entry in survey.entries}
    crowded: set[Member] = set()

    def candidates() -> Iterator[Member]:
        for group in _crowded(survey, crowds):
            new = {member for member in group if member.workflow in listed} - crowded
            crowded.update(new)
            # The newest move first, and approved ones last, as an edit ends an approval.
            yield from sorted(
                (member for member in new if member.workflow in editable),
                key=lambda one: (entries[one].status == Status.APPROVED, -one.workflow, one.key),
            )

    later = weeks_after(survey.nights, survey.members)
    weeks: list[Load | LaterWeek] = [load, *later]
    moves, starters = propose(
        weeks, candidates(), longest, lambda member: _in_full(member, entries[member])
    )
    not_mine = len({member.workflow for member in crowded} - editable)
    hidden = survey.workflow_count - len(listed)
    unseen = [each for each in survey.entries if each.left_out not in (None, LeftOut.TOO_OFTEN)]
    rows: list[MoveRow] = [
        {
            "value": f"{member.workflow}:{entry.version}:{entry.position}:{minutes}",
            "name": member.name,
            "link": wording.link(member),
            "zone": member.trigger.zone.name,
            "before": _described(_in_full(member, entry)),
            "after": _described(
                replace(member, trigger=trigger, now=member.now + minutes * MINUTE)
            ),
            "delay": f"+{minutes} min",
            "is_approved": entry.status == Status.APPROVED,
        }
        for member, minutes, trigger in sorted(moves, key=lambda move: move.member.name.lower())
        for entry in [entries[member]]
    ]
    changes: list[CrowdChange] = [
        {
            "time": format_time(zone.wall(crowd.at)),
            "days": wording.on_days(crowd.weekdays),
            "before": f"{len(crowd.members):,}",
            "after": f"{starters[0][(crowd.at - load.start) // MINUTE]:,}",
        }
        for crowd in crowds
    ]
    return {
        "filters": filters,
        "query": filters.query(delay=""),
        "zone": zone.name,
        "moves": rows,
        "count": plural(len(rows), "change"),
        "is_cut": len(moves) == MOST_MOVES,
        "not_mine": plural(not_mine, "workflow") if not_mine else "",
        "hidden": plural(hidden, "workflow") if hidden else "",
        "unseen": plural(len(unseen), "trigger") if unseen else "",
        "is_crowded": bool(crowded),
        "peak_before": f"{max(max(week.starters) for week in weeks):,}",
        "peak_after": f"{max(map(max, starters)):,}",
        "crowds": changes + _after_clock_changes(later, starters[1:]),
    }


def _in_full(member: Member, entry: Entry) -> Member:
    """A trigger that was recalled from a digest lacks what it takes to edit or describe it."""
    return replace(member, trigger=entry.outline.trigger or member.trigger)


def _crowded(survey: Survey, crowds: list[Crowd]) -> Iterator[Iterable[Member]]:
    """The groups to thin, most pressing first. Lazily, as the first can fill a proposal."""
    yield (member for crowd in crowds for member in crowd.members)
    for crowd in crowds:
        yield from map(survey.load.starting_in, crowd.again.values())
    for night in survey.nights:
        yield survey.comparison.colliding_after(night)


def _after_clock_changes(weeks: list[LaterWeek], starters: list[list[int]]) -> list[CrowdChange]:
    if not weeks:
        return []
    before, after = max(max(week.starters) for week in weeks), max(map(max, starters))
    return [
        {"time": "", "days": "After clock changes", "before": f"{before:,}", "after": f"{after:,}"}
    ]


def _described(member: Member) -> str:
    """The trigger's sentence, with its next run where the sentence names no time."""
    trigger = member.trigger
    with suppress(SearchLimit):
        if not trigger.follows_wall_clock and (at := member.next_run(member.now)) is not None:
            return f"{trigger.describe()}, next at {format_time(trigger.zone.wall(at))}"
    return trigger.describe()


def apply(ticked: list[str], user: User, now: datetime) -> Outcome:
    """Delay each trigger that is still as it was shown, or say why not."""
    if len(ticked) > MOST_MOVES:
        return Outcome(0, [f"{len(ticked):,} changes were sent, and the most is {MOST_MOVES}."])
    wanted: dict[tuple[int, int], dict[int, int]] = {}
    for text in ticked:
        if not (match := _MOVE.fullmatch(text)):
            return Outcome(0, [f"{shown(text)} is not a change that was proposed."])
        pk, version, position, minutes = map(int, match.groups())
        wanted.setdefault((pk, version), {})[position] = minutes
    workflows = Workflow.objects.editable_by(user).in_bulk([pk for pk, _ in wanted])
    saved, refusals = 0, []
    for (pk, version), delays in wanted.items():
        try:
            if pk not in workflows:
                raise ValidationError(f"Workflow {pk} is gone, or is not yours to edit.")
            saved += _save(workflows[pk], version, delays, user, now)
        except EditConflict as conflict:
            refusals.append(f"{conflict} It was left as it is.")
        except ValidationError as error:
            refusals += error.messages
    return Outcome(saved, refusals)


@turn()
def _save(
    workflow: Workflow, version: int, delays: dict[int, int], user: User, now: datetime
) -> bool:
    seen = (
        workflow
        if workflow.version == version
        else workflow.versions.filter(number=version).first()
    )
    if seen is None:
        raise EditConflict(workflow)
    names = dict(enumerate(seen.hosted.scheduled_triggers))
    definition = workflow.hosted
    outlines = {each.name: each for each in outline(definition, now)}
    for position, minutes in delays.items():
        name = names.get(position, "")
        # The delay was chosen for the times that were shown. Any other edit since then is kept.
        if definition.triggers.get(name) != seen.hosted.triggers.get(name):
            raise EditConflict(workflow, places=[(name,)])
        each, moved = outlines.get(name), None
        if each and each.trigger:
            member = Member(workflow.pk, each.name, workflow.name, each.trigger, to_instant(now))
            moved = delayed(member, minutes)
        if each is None or moved is None:
            raise ValidationError(f"“{workflow.name}” cannot safely start {minutes} min later.")
        definition = definition.with_trigger(each.name, dict(moved.source))
    return workflow.save_version(user, workflow.version, definition=definition.json)
