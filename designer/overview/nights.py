"""The overview's clock changes: a tab for each, and what the chosen one does."""

from collections import Counter

from django.utils.safestring import SafeString

from designer.overview import wording
from designer.overview.context_types import ClockChanges, Doubt, Meetings, NightTab
from designer.overview.filters import Filters
from designer.overview.folds import Folds
from designer.overview.survey import Entry, Survey
from designer.ui.html import element
from designer.ui.local_time import on_clock
from scheduler_core.fleet.change_nights import Fate, Night
from scheduler_core.fleet.encounters import Encounter, LeftOut, why_left_out
from scheduler_core.fleet.meetings import Relation
from scheduler_core.fleet.member import Member
from scheduler_core.times.formatting import format_date, format_short_date
from scheduler_core.times.instants import to_date
from scheduler_core.times.zones import Zone
from scheduler_core.wording import plural

_MOST_UPSETS = 8
_MOST_MEETINGS = 5
_GRAVITY = {Fate.VANISHES: "error", Fate.MERGES: "error", Fate.MOVES: "warning"}

_Alike = tuple[Fate, str, Zone]


def nights_context(
    survey: Survey, filters: Filters, chosen: str, folds: Folds
) -> ClockChanges | None:
    """The night with the key `chosen`, or else the first. None if no clock changes."""
    if not (nights := {_night_key(night): night for night in survey.nights}):
        return None
    night = nights.get(chosen, survey.nights[0])
    found = survey.comparison.encounters(night)
    collisions = [one for one in found if one.relation is Relation.WITH]
    reordered = [one for one in found if one.relation is not Relation.WITH]
    left_out = _left_out(survey)
    compared = sum(not why_left_out(member) for member in survey.members)
    among = f" among the {plural(compared, 'trigger')} compared." if left_out else "."

    def meetings(key: str, title: str, none: str, some: list[Encounter]) -> Meetings:
        return {
            "title": title,
            "none": none + among if compared > 1 or not left_out else "Too few could be compared.",
            "rows": _meetings(key, some, filters.zone, folds) if some else "",
        }

    doubts: list[Doubt] = [
        {"reason": f"Not compared, as {why}.", "who": folds.counted(f"left-out-{number}", entries)}
        for number, (why, entries) in enumerate(sorted(left_out.items()))
    ]
    return {
        "tabs": _night_tabs(nights, night, filters),
        "title": f"{format_date(to_date(night.day))}: clocks go "
        f"{'forward' if night.forward else 'back'} in {wording.zones_of(night)}",
        "upsets": _upsets(night, folds) if night.upsets else "",
        "has_unknown": any(why is not LeftOut.TOO_OFTEN for why in left_out),
        "has_collisions": bool(collisions),
        "meetings": [
            meetings("collide", "Then collide", "No new collisions", collisions),
            meetings("order", "Then change order", "No change of order", reordered),
        ],
        "left_out": doubts,
    }


def _left_out(survey: Survey) -> dict[LeftOut, list[Entry]]:
    """The enabled triggers that are not compared with the others, by reason."""
    groups: dict[LeftOut, list[Entry]] = {}
    for entry in survey.entries:
        if why := entry.left_out:
            groups.setdefault(why, []).append(entry)
    return groups


def _night_key(night: Night) -> str:
    return f"{to_date(night.day)}-{'forward' if night.forward else 'back'}"


def _night_tabs(nights: dict[str, Night], chosen: Night, filters: Filters) -> list[NightTab]:
    return [
        {
            "href": filters.query(change=key),
            "is_chosen": night is chosen,
            "date": format_short_date(to_date(night.day)),
            "way": "Forward" if night.forward else "Back",
            "zones": wording.zones_of(night),
            "fates": [
                (_GRAVITY.get(fate, "note"), _counted(fate, count))
                for fate, count in Counter(upset.fate for upset in night.upsets).items()
            ],
        }
        for key, night in nights.items()
    ]


def _counted(fate: Fate, count: int) -> str:
    return f"1 trigger {fate}" if count == 1 else f"{count:,} triggers {fate.plural}"


def _upsets(night: Night, folds: Folds) -> SafeString:
    alike: dict[_Alike, list[Member]] = {}
    for member, fate, detail in night.upsets:
        alike.setdefault((fate, detail, member.trigger.zone), []).append(member)

    def row(key: str, upset: _Alike) -> SafeString:
        fate, detail, zone = upset
        return element(
            "li",
            element("span", element("span", fate, class_=f"badge {_GRAVITY.get(fate, 'note')}")),
            element("div", folds.links(f"{key}-who", alike[upset])),
            element("span", f"{detail} ({zone.name}).", class_="muted"),
        )

    return folds.rows("upsets", list(alike), _MOST_UPSETS, row, "rows upsets")


def _meetings(key: str, found: list[Encounter], zone: Zone, folds: Folds) -> SafeString:
    def row(key: str, one: Encounter) -> SafeString:
        return element(
            "li",
            folds.links(f"{key}-movers", one.movers, 2),
            f" {'starts' if len(one.movers) == 1 else 'start'} {one.relation} ",
            folds.links(f"{key}-others", one.others, 2),
            element("span", f"First on {on_clock(one.first_at, zone)}", class_="hint"),
        )

    return folds.rows(key, found, _MOST_MEETINGS, row, "rows meetings")
