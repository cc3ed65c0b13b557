"""Which days of the week "business days" are, as the weekend differs from place to place."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scheduler_core.certain_days.holidays import find_place, weekend_of, weekend_workdays_in
from scheduler_core.certain_days.metadata import weekend_text
from scheduler_core.certain_days.model import WorkingDay
from scheduler_core.times.instants import WORKING_WEEK
from scheduler_core.times.zones import Zone
from scheduler_core.words.clauses import Clause, Holidays, InZone, Move, RuleDays, Weekdays, Weekend
from scheduler_core.words.errors import Question, Span
from scheduler_core.words.meaning import WHOLE_WEEK, Days, Recurring
from scheduler_core.words.places import country_named
from scheduler_core.words.statement import Clauses
from scheduler_core.words.tokens import Token
from scheduler_core.words.vocabulary import WEEKEND

_SYMBOLS = ("workday", "nthworkday", "workweek")
_OF_WORK = re.compile("work|business|biz|bd|wd")  # "Weekdays" are Monday to Friday anywhere.
_YEARS_OF_HABIT = 3  # Weekend workdays are announced a year at a time, and some years have none.


def with_working_week(
    clauses: Sequence[Clause], tokens: Sequence[Token], zone: Zone, year: int
) -> list[Clause]:
    """The clauses, with business days as those outside the weekend that the text gives.

    Raises:
        Question: The text gives none, and its time zone's place has an unusual one.
    """
    said = Clauses(clauses)
    spans = _words_of_work(tokens)
    spelt_out = [each for each in said.of(Weekdays) if not _has_any(each, spans)]
    if not any(
        _has_any(each, spans) for each in said if isinstance(each, Weekdays | RuleDays | Move)
    ):
        return said
    if any(len(each.days) >= len(WORKING_WEEK) for each in spelt_out):
        return said  # "Business days, Monday to Friday".
    if own := said.one(Weekend):
        weekend = own.days
    elif holidays := said.of(Holidays):
        weekend = _weekend_in(holidays[0].place, year)
    else:
        _question_weekend(spans[0], said.of(InZone), zone, year)
        return said
    # A rule that counts working days looks the weekend up itself.
    if weekend == WEEKEND or any(isinstance(each.days, WorkingDay) for each in said.of(RuleDays)):
        return said
    return [
        _by_weekend(each, weekend) if isinstance(each, Weekdays) and _has_any(each, spans) else each
        for each in said
    ]


def with_worked_weekends(
    meaning: Recurring, wanted: Clauses, tokens: Sequence[Token], year: int
) -> Recurring:
    """Business days with the weekend days that are worked where its holidays are, as in China."""
    days, rules = meaning.days, meaning.rules
    if not rules.holidays or rules.days or rules.day_times or rules.move or wanted.has(Weekend):
        return meaning
    spans, named = _words_of_work(tokens), wanted.of(Weekdays)
    if not named or not all(_has_any(each, spans) for each in named):
        return meaning
    if days.is_weekly:
        is_whole = frozenset(days.schedule.week_days) == WORKING_WEEK
    else:  # Elapsed time has its days as a rule.
        is_whole = days == Days() and frozenset(rules.weekdays_off) == WEEKEND
    place, years = find_place(rules.holidays), range(year - _YEARS_OF_HABIT, year + 2)
    if not (is_whole and any(weekend_workdays_in(place, each) for each in years)):
        return meaning
    return replace(
        meaning, days=Days(), rules=replace(rules, not_at_weekends=True, chosen_weekend=None)
    )


def _words_of_work(tokens: Sequence[Token]) -> list[Span]:
    return [
        t.span for t in tokens if t.symbol in _SYMBOLS and _OF_WORK.search(t.corrected or t.text)
    ]


def _has_any(clause: Clause, spans: Sequence[Span]) -> bool:
    return any(clause.span.start <= span.start < clause.span.end for span in spans)


def _weekend_in(place: str, year: int) -> frozenset[int]:
    try:
        return frozenset(weekend_of(find_place(place), year))
    except ValueError:  # Holidays of no one place are questioned with the other days off.
        return WEEKEND


def _question_weekend(days: Span, named: Sequence[InZone], zone: Zone, year: int) -> None:
    country = country_named(named, zone)
    if country and (weekend := _weekend_in(country, year)) != WEEKEND:
        raise Question(
            f"{{}} depends on the weekend, which for {{}} is {weekend_text(weekend)}. "
            "Say which weekend you mean.",
            days,
            named[0].span,
            adding=[f"with {weekend_text(each)} as the weekend" for each in (weekend, WEEKEND)],
        )


def _by_weekend(clause: Weekdays, weekend: frozenset[int]) -> Weekdays:
    if clause.days == WORKING_WEEK:
        return replace(clause, days=WHOLE_WEEK - weekend)
    # "Or the next business day" moves a run off the weekend, whichever days that is.
    return replace(clause, is_weekend=True) if clause.days == WEEKEND else clause
