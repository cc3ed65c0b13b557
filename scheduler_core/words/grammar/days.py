"""Which days: "Mon to Fri", "the 1st and 15th", "the last working day", "in March and June"."""

from scheduler_core.certain_days.day_patterns import week_of_month
from scheduler_core.certain_days.model import AfterWeekday, WorkingDay
from scheduler_core.ticks.days import SHORTEST_MONTH, Occurrence
from scheduler_core.times.instants import WORKING_WEEK
from scheduler_core.wording import plural
from scheduler_core.words.clauses import (
    Clause,
    Cycle,
    Dates,
    Joint,
    MonthDays,
    Months,
    Move,
    RuleDays,
    Weekdays,
)
from scheduler_core.words.errors import Question
from scheduler_core.words.grammar.parts import (
    DATE,
    NAMED,
    Rules,
    day_of,
    members,
    pattern,
    unit_of,
    weekdays_of,
)
from scheduler_core.words.patterns import Found
from scheduler_core.words.vocabulary import WEEKEND

rules = Rules()
NAMED |= {
    "ON": "only? (on | at | in | for)? (every | both | all? the | all)?",
    "NTH": "ORD (dash? (to | from) the? dash? | dash)? last | ORD | last",
    "NTHS": "NTH ((AND | THRU) (on? the | every)? NTH)*",
    "MONTH_DAY": "NTH day? !(WEEKDAY | workday | week | weekend)",
    "MONTH_DAYS": "last num day | MONTH_DAY ((AND | THRU | or) (on? the)? MONTH_DAY)*",
    "DAY_NUMBER": "num !(HALF | oclock | COUNTED)",
    "OF_PERIOD": "(of | in) (the | every | a)? (month | quarter | year)",
    "PERIOD_END": "the? end OF_PERIOD | (the | every)? (month | quarter | year) dash? end",
}
_NTH = pattern("NTH")
_NTH_WEEKDAYS = pattern("nths=NTHS days=WEEKDAYS")
_PERIODS = ("month", "quarter", "year")
_LONGEST_MONTH = 31


def _nths(found: Found, most: int) -> frozenset[int]:
    """The places in "the first to third and the last", where -1 is the last."""
    if found.has("num") and found.has("last"):
        return frozenset(range(-min(found.value("num"), most), 0))
    nths: list[int] = []
    symbols = {token.span.end: token.symbol for token in found.tokens}
    after = 0
    for each in found.each(_NTH):
        nth = each.value("ord", "second", default=1)
        if not 1 <= nth <= most:
            raise Question("No month has a {}.", each.span)
        nth *= -1 if each.has("last") else 1
        between = {symbol for end, symbol in symbols.items() if after < end <= each.span.start}
        if nths and (between & {"to", "through", "until", "dash"} or found.has("between")):
            last = most if nth == -1 and nths[-1] > 0 else nth
            wraps = last < nths[-1]  # The 28th to the 3rd.
            if last * nths[-1] < 0:
                raise Question("{} counts from both ends of the month.", found.span)
            nths += (
                [*range(nths[-1], most + 1), *range(1, last)] if wraps else range(nths[-1], last)
            )
            nth = last
        elif nth < -5 and each.has("to"):  # A range, as nobody counts so far back in this way.
            nths += range(-nth, most)
            nth = most
        nths.append(nth)
        after = each.span.end
    return frozenset(nths)


def _cycle_of(found: Found) -> list[Clause]:
    return [Cycle(1, unit_of(found, _PERIODS), is_of=True)] if found.has(*_PERIODS) else []


@rules.reads(
    "(ON | only? from !(!(WEEKDAY THRU))) WEEKDAYS only?",
    "only? from WEEKDAY until WEEKDAY",
    "only? between WEEKDAY and WEEKDAY",
)
def _weekdays(found: Found) -> Clause:
    return Weekdays(weekdays_of(found), found.has("only"), may_be_name=found.has("for"))


@rules.reads("ON (workday | workweek | weekend) only?", "only? if it is? (on? a) workday")
def _part_of_week(found: Found) -> Clause:
    days = WEEKEND if found.has("weekend") else WORKING_WEEK
    return Weekdays(days, found.has("only", "if"), found.has("weekend"), found.has("for"))


@rules.reads("only? if it is? on? a? WEEKDAYS")
def _if_weekday(found: Found) -> Clause:
    return Weekdays(weekdays_of(found), narrows=True)


@rules.reads("ON NTHS WEEKDAYS (AND (on? the | every)? NTHS WEEKDAYS)*")
def _nth_weekdays(found: Found) -> Clause:
    occurrences = frozenset(
        Occurrence(day, nth)
        for each in found.each(_NTH_WEEKDAYS)
        for day in weekdays_of(each["days"])
        for nth in _nths(each["nths"], 5)
    )
    nths = {nth for _, nth in occurrences}
    may_be_cycle = found.has("every") and len(nths) == 1 and min(nths) > 1
    return MonthDays(occurrences=occurrences, may_be_cycle=may_be_cycle, repeats=found.has("every"))


@rules.reads("if it is on? the? days=MONTH_DAYS (or the more=(last num day))?")
def _if_month_days(found: Found) -> Clause:
    numbers = _nths(found["days"], _LONGEST_MONTH) | _nths(found["more"], _LONGEST_MONTH)
    return MonthDays(numbers, narrows=True)


@rules.reads("(ON | from the?) days=MONTH_DAYS", "between the? ORD and the? ORD")
def _month_days(found: Found) -> Clause:
    numbers = _nths(found["days"] or found, _LONGEST_MONTH)
    if found.has("or") or (found.has("from") and len(numbers) == 1):
        raise Question("{} does not say which days.", found.span)
    may_be_cycle = found.has("every") and found.has("day") and len(numbers) == 1 < min(numbers)
    return MonthDays(numbers, may_be_cycle=may_be_cycle, repeats=found.has("every"))


@rules.reads("(from | on)? the? ord THRU PERIOD_END", "between the? ord and PERIOD_END")
def _to_the_end_of_the_month(found: Found) -> list[Clause]:
    first = min(_nths(found, _LONGEST_MONTH))
    return [MonthDays(frozenset(range(first, _LONGEST_MONTH + 1))), *_cycle_of(found)]


@rules.reads("ON days=MONTH_DAYS AND on? the? more=(last num day)")
def _month_days_and_the_last(found: Found) -> Clause:
    return MonthDays(_nths(found["days"], _LONGEST_MONTH) | _nths(found["more"], _LONGEST_MONTH))


@rules.reads(
    "only? (on | for)? the? day DAY_NUMBER ((AND | THRU) day? DAY_NUMBER)*",
    "(on? every | from) day DAY_NUMBER ((AND | THRU) day? DAY_NUMBER)* OF_PERIOD",
    "on? the? DAY_NUMBER ((AND | THRU) DAY_NUMBER)* OF_PERIOD",
)
def _numbered_days(found: Found) -> list[Clause]:
    numbers = members(found, ("num",), range(1, _LONGEST_MONTH + 1))
    return [MonthDays(numbers), *_cycle_of(found)]


@rules.reads("ON (every day (of | in | for) the)? first=ord num day")
def _first_days(found: Found) -> Clause:
    if found.value("ord") != 1 or not 1 <= found.value("num") <= _LONGEST_MONTH:
        raise Question("{} does not say which days.", found.span)
    return MonthDays(frozenset(range(1, found.value("num") + 1)))


@rules.reads("ON WEEKDAY the ord !(of? monthname)")
def _weekday_and_number(found: Found) -> list[Clause]:
    return [MonthDays(_nths(found, _LONGEST_MONTH)), Weekdays(weekdays_of(found), narrows=True)]


@rules.reads(
    """,? or on? the? last day OF_PERIOD? (if | in | for | of)
    (the month is | it is? | a)? shorter month?""",
)
def _or_the_last_day(_: Found) -> Clause:
    return MonthDays(or_last=True)


@rules.reads("(at | on)? PERIOD_END", "(at | on)? the? starting OF_PERIOD")
def _edge_of_period(found: Found) -> list[Clause]:
    if any("first" in token.text for token in found.tokens):  # "The first one of the month".
        raise Question("{} needs the name of its day, as in “the first Monday”.", found.span)
    return [MonthDays(frozenset([-1 if found.has("end") else 1])), *_cycle_of(found)]


@rules.reads("ON (count=(num | a) | the)? day before (PERIOD_END | the? last day)")
def _before_the_end(found: Found) -> list[Clause]:
    return [MonthDays(frozenset([-1 - found.value("num", default=1)])), *_cycle_of(found)]


@rules.reads("ON NTH workday", "on? workday DAY_NUMBER OF_PERIOD")
def _working_day(found: Found) -> list[Clause]:
    nth = found.value("ord", "second", "num", default=1) * (-1 if found.has("last") else 1)
    if not nth:
        raise Question("{} is no day.", found.span)
    may_be_cycle = found.has("every") and nth > 1 and not found.has(*_PERIODS)
    return [RuleDays(WorkingDay(nth), may_be_cycle), *_cycle_of(found)]


@rules.reads("ON nthworkday !((THRU | AND) DAY_NUMBER) OF_PERIOD?")
def _numbered_working_day(found: Found) -> list[Clause]:
    if not (nth := found.value("nthworkday")):
        raise Question("{} is no day.", found.span)
    return [RuleDays(WorkingDay(nth), repeats=True), *_cycle_of(found)]


@rules.reads("ON (ORD | num) workday after PERIOD_END")
def _working_day_after_the_end(found: Found) -> list[Clause]:
    nth = found.value("ord", "second", "num")
    if not nth or (found.has("num") and found.tokens[0].symbol in ("every", "for", "in")):
        raise Question("{} does not say which days.", found.span)
    return [RuleDays(WorkingDay(nth)), *_cycle_of(found)]


@rules.reads(
    "ON ord workday? and (on? the)? last workday",
    "on? all but the (ord | last | ord and the? last) workday",
)
def _working_days_at_the_edges(found: Found) -> Clause:
    if found.value("ord", default=1) != 1:
        raise Question("No rule names {}: only the first working day and the last.", found.span)
    shares_its_noun = found.has("and") and len(found.values("workday")) == 1
    if shares_its_noun and any(token.text == "1st" for token in found.tokens):
        instead = ["first and last working day"]
        raise Question("{} may begin with a date, or a working day.", found.span, instead=instead)
    nth, is_both = found.value("ord", "last"), found.has("and")
    return RuleDays(WorkingDay(nth, and_last=is_both, is_left_out=found.has("but")))


@rules.reads("ON edge=(ord | last) num workday", "ON edge=ord THRU the? ORD workday")
def _first_working_days(found: Found) -> Clause:
    count = found.value("num") or found.values("ord", "second")[-1]
    if found["edge"].value("ord", default=1) != 1 or not count:
        raise Question(
            "No rule names {}: only one working day, the first few or the last few.", found.span
        )
    nth = count * (-1 if found.has("last") else 1)
    return RuleDays(WorkingDay(nth, and_nearer=count > 1), repeats=True)


@rules.reads(
    """ON (ord | last | next | nearest)? workday (on or)?
    side=(after | before) the day=ORD !(WEEKDAY | workday)"""
)
def _working_day_near_a_date(found: Found) -> list[Clause]:
    direction = 1 if found["side"].has("after") else -1
    number = found["day"].tokens[0].value + direction * (not found.has("or"))
    if found.values("ord", "second")[:-1] not in ([], [1]) or not 0 <= number <= SHORTEST_MONTH:
        raise Question("No rule names {}.", found.span)
    weekends = Weekdays(WEEKEND, is_weekend=True)
    return [
        MonthDays(frozenset([number or -1]), repeats=True),
        Move(direction),
        Joint("except"),
        weekends,
        Joint("but"),
    ]


@rules.reads("ON (num | a)? workday before PERIOD_END")
def _working_days_before_the_end(found: Found) -> Clause:
    count, period = found.value("num", default=1), unit_of(found, _PERIODS)
    instead = [
        f"{plural(days, 'working day')} before the last working day of the {period}"
        if days
        else f"the last working day of the {period}"
        for days in (count, max(count - 1, 0))
    ]
    raise Question("{} may or may not count the last working day.", found.span, instead=instead)


@rules.reads("ON (num | a)? workday before the? last workday")
def _before_the_last_working_day(found: Found) -> Clause:
    return RuleDays(WorkingDay(-1 - found.value("num", default=1)))


@rules.reads(
    """ON ((num | a)? day | which=ord? later=weekday)
    side=(after | before) the? nth=NTH named=weekday"""
)
def _after_a_weekday(found: Found) -> Clause | list[Clause]:
    (nth,), named = _nths(found["nth"], 4), found["named"].value("weekday")
    sign = 1 if found["side"].has("after") else -1
    days = found.value("num", default=1)
    if found["later"]:
        days = sign * (found["later"].value("weekday") - named) % 7 or 7
    if nth < -1 or found["which"].value("ord", default=1) > 1:
        raise Question("No rule counts from {}.", found.span)
    if sign > 0:
        return RuleDays(AfterWeekday(days, nth, named))
    numbers = [day - days for day in week_of_month(nth)]
    if nth > 0 >= numbers[0]:
        raise Question("{} can fall in the month before, which no rule can say.", found.span)
    weekdays = Weekdays(frozenset([(named - days) % 7]), narrows=True)
    return [MonthDays(frozenset(numbers)), weekdays]


@rules.reads("ON ord? WEEKDAY (on or)? after the ord")
def _weekday_after_a_date(found: Found) -> list[Clause]:
    *nth, number = found.values("ord")
    first = number + (not found.has("or"))
    if nth not in ([], [1]) or first + 6 > SHORTEST_MONTH:
        raise Question("{} can fall in the next month, which no rule can say.", found.span)
    numbers = frozenset(range(first, first + 7))
    return [MonthDays(numbers), Weekdays(weekdays_of(found), narrows=True)]


@rules.reads(
    """only? (in | of | for | from !(!(monthname THRU)) | every)? (the? month of | every)?
    MONTHS only? !(YEAR)""",
    "only? between monthname and monthname !(num | ORD | YEAR)",
)
def _months(found: Found) -> list[Clause]:
    months = members(found, ("monthname",), range(1, 13))
    if [token.text for token in found.tokens] == ["may"]:
        raise Question("{} could be the month, or just a word.", found.span, instead=["in May", ""])
    is_bare = len(months) == 1 and not found.has("in", "only", "every", "month")
    return [
        Months(months, narrows=found.has("only"), may_be_name=is_bare),
        *([Cycle(1, "year")] if found.has("every") else []),
    ]


@rules.reads("only? (of | in)? the? nth=(ORD | last) month (of | in) (the | every | a) quarter")
def _month_of_each_quarter(found: Found) -> Clause:
    (nth,) = _nths(found["nth"], 3)
    return Months(frozenset(range(nth % 4, 13, 3)), narrows=found.has("only"))


@rules.reads("(only? on | every)? DATE (AND on? DATE !(YEAR? THRU))*")
def _dates(found: Found) -> Clause:
    return Dates(tuple(map(day_of, found.each(DATE))), is_yearly=found.has("every"))


@rules.reads("on? (this | next) weekday", "on? weekday next week")
def _coming_weekday(found: Found) -> Clause:
    return Dates((day_of(found),))
