"""How often: "every 15 minutes", "every other week", "twice a day"."""

from dataclasses import replace

from scheduler_core.times.instants import HOUR, WORKING_WEEK
from scheduler_core.words.clauses import (
    AllDay,
    Clause,
    Cycle,
    DayPart,
    Emphasis,
    Pace,
    TimesPer,
    Weekdays,
)
from scheduler_core.words.errors import Question
from scheduler_core.words.grammar.parts import SECONDS_IN, Rules, pattern, unit_of, weekdays_of
from scheduler_core.words.patterns import Found
from scheduler_core.words.vocabulary import LONG_UNITS, WEEKEND

rules = Rules()
_AMOUNT = pattern("count=(NUM | fraction | other | ORD)? dash? unit=SHORT")
_EVERY = "(once | once? at | of | on)? every"


def seconds_of(found: Found) -> int:
    """The length of "2 hours and 30 minutes"."""
    total = 0.0
    for amount in found.each(_AMOUNT):
        count = amount["count"].value("num", "digits4", "fraction", "ord", "second", default=1)
        total += (2 if amount.has("other") else count) * SECONDS_IN[amount.tokens[-1].symbol]
    return round(total)


def _every(count: int, unit: str, found: Found) -> Clause:
    if not count:
        raise Question("{} leaves no time between runs.", found.span)
    return Pace(count * SECONDS_IN[unit]) if unit in SECONDS_IN else Cycle(count, unit)


@rules.reads(
    f"""{_EVERY} (NUM | fraction | other | ORD) dash? SHORT (and? num
    (minute | m | seconds))? interval?""",
    f"""{_EVERY} (hour and num minute !(past | after | to) | SHORT
    !(WEEKDAY | weekend | LONG | workday))""",
    f"{_EVERY} hour",
    "(at | in | on | with)? a? NUM dash? SHORT interval",
    "(at | with)? a? interval (of | ,)? NUM SHORT",
)
def _pace(found: Found) -> Clause:
    return _every(seconds_of(found), "seconds", found)


@rules.reads(
    f"{_EVERY} (half | quarter) (of? a | dash)? hour",
    f"{_EVERY} count=num? hour and a half",
    f"{_EVERY} count=num and a half hour",
)
def _part_of_an_hour(found: Found) -> Clause:
    hours = found["count"].value("num", default=1) if found.has("and") else 0
    return Pace(hours * HOUR + HOUR // (2 if found.has("half") else 4))


@rules.reads(
    "(once | of | in | on | for)? every (num | other)? dash? LONG",
    "(of | in | on)? every ORD (day !(of | in) | week | month | quarter | year)",
    "(on | in | of)? alternate LONG",
    "(of | in) (the | a) (month | quarter | year)",
    "of (month | quarter | year)",
    "(a | per | slash) (day | week | month | quarter | year)",
)
def _cycle(found: Found) -> Clause:
    count = 2 if found.has("other", "alternate") else found.value("num", "ord", "second", default=1)
    if found.value("ord") == 1:
        raise Question("{} does not say of what.", found.span, adding=["of the month"])
    cycle = _every(count, unit_of(found, LONG_UNITS), found)
    return (
        replace(cycle, is_of=True) if isinstance(cycle, Cycle) and found.has("of", "in") else cycle
    )


@rules.reads(
    "on? every day (of | in) (the | every) (month | year)", "every day (of | in) every week"
)
def _every_day(_: Found) -> Clause:
    return Cycle(1, "day")


@rules.reads("on a adverb interval", "once? adverb", "num dash? adverb")
def _adverb(found: Found) -> Clause:
    count, unit = found.value("adverb")
    return _every(count * found.value("num", default=1), unit, found)


@rules.reads("nightly", "(once a | every) daypart (and daypart)?", "every other daypart")
def _each_day_part(found: Found) -> list[Clause]:
    parts = found.values("daypart") or ["night"]
    return [Cycle(1 + found.has("other"), "day"), *map(DayPart, parts)]


@rules.reads("num day (a | per | every) week")
def _days_a_week(found: Found) -> Clause:
    return TimesPer(found.value("num"), "week")


@rules.reads(
    "(every other | on? alternate | every num) days=(WEEKDAYS | weekend)",
    "on? (both | every) day of every (second | other) days=weekend",
    "on? every second days=weekend",
)
def _every_other_weekday(found: Found) -> list[Clause]:
    days = WEEKEND if found.has("weekend") else weekdays_of(found["days"])
    return [
        _every(found.value("num", default=2), "week", found),
        Weekdays(days, is_weekend=found.has("weekend")),
    ]


@rules.reads(
    "(once | num times) (a | per | every | slash | in a) (LONG | SHORT | workday)",
    "num times adverb",
    "once (a | per) num week",
)
def _times_per(found: Found) -> list[Clause]:
    if found.has("once") and found.has("num"):
        return [_every(found.value("num"), "week", found)]
    count = found.value("num", default=1)
    if found.has("workday"):
        return [TimesPer(count, "day"), Weekdays(WORKING_WEEK)]
    each, unit = found.value("adverb") or (1, found.tokens[-1].symbol)
    if each > 1:
        raise Question("{} does not say which days.", found.span)
    if unit not in SECONDS_IN:
        return [TimesPer(count, unit), Cycle(1, unit)]
    return [TimesPer(count, "hour")] if unit == "hour" else [_evenly(count, unit, found)]


def _evenly(count: int, unit: str, found: Found) -> Clause:
    if not count or SECONDS_IN[unit] % count:
        raise Question("{} is no whole number of seconds apart.", found.span)
    return Pace(SECONDS_IN[unit] // count)


@rules.reads("all_day", "by_clock")
def _all_day(found: Found) -> Clause:
    return AllDay(by_the_clock=found.has("by_clock"))


@rules.reads("always", "of the day", "only", "on? both day", "by_date")
def _emphasis(_: Found) -> Clause:
    return Emphasis()
