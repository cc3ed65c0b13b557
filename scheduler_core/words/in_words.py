"""Reading a schedule in words: text -> tokens -> phrases -> clauses -> meaning -> trigger."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from scheduler_core.azure_json import Json
from scheduler_core.certain_days import RuleError
from scheduler_core.parse import parse_trigger
from scheduler_core.times.instants import to_instant
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.findings import InvalidTrigger
from scheduler_core.triggers.wait_chain import wait_actions
from scheduler_core.wording import listing, shown
from scheduler_core.words.clauses import Clause, InZone, Task, Waits
from scheduler_core.words.errors import Question, Span, UnclearSchedule
from scheduler_core.words.grammar import RULES
from scheduler_core.words.grammar.tasks import rules as task_rules
from scheduler_core.words.interpret import Setting, meaning_of
from scheduler_core.words.meaning import OneRun
from scheduler_core.words.patterns import Phrase, cover
from scheduler_core.words.places import zone_of
from scheduler_core.words.result import ReadSchedule
from scheduler_core.words.slips import spelt_like
from scheduler_core.words.statement import Clauses, statement_of
from scheduler_core.words.to_trigger import one_run, recurring
from scheduler_core.words.tokens import Token, tokens_of
from scheduler_core.words.working_week import with_worked_weekends, with_working_week

LONGEST_TEXT = 1000
_MOST_TOKENS = 300  # A list is tried from each of its items, so its cost grows with the square.
_MOST_SLIPS = 3
_MOST_TOKENS_RETRIED = 60
_OF_EVENTS = ("if", "unless", "until", "after", "before", "time", "once")


def read_words(text: str, now: datetime, zone: Zone, usual_times: Sequence[int]) -> ReadSchedule:
    """Read a schedule in words. The arguments and the error are those of `read_schedule`."""
    if len(text) > LONGEST_TEXT:
        raise UnclearSchedule(f"A schedule in words has at most {LONGEST_TEXT:,} characters.")
    try:
        return _read(text, now, zone, usual_times)
    except Question as question:
        raise question.about(text) from None
    except RuleError as error:
        raise UnclearSchedule(str(error)) from error
    except InvalidTrigger as error:
        raise UnclearSchedule(" ".join(each.message for each in error.findings)) from error


def _read(text: str, now: datetime, usual_zone: Zone, usual_times: Sequence[int]) -> ReadSchedule:
    tokens = tokens_of(text)
    if len(tokens) > _MOST_TOKENS:
        raise UnclearSchedule(f"A schedule has at most {_MOST_TOKENS} words, numbers and marks.")
    for token in tokens:
        if token.symbol == "unclear":
            message, *instead = token.value
            raise Question(message, token.span, instead=instead)
    phrases = cover(tokens, RULES)
    _refuse_unread(phrases, text)
    clauses = [clause for phrase in phrases for clause in _clauses(phrase)]
    zone, of_zone = zone_of(Clauses(clauses).of(InZone), usual_zone)
    statement = statement_of(with_working_week(clauses, tokens, zone, now.year))
    setting = Setting(statement, zone, to_instant(now), usual_times)
    meaning = meaning_of(setting)

    waits: list[Json] = [
        {"interval": {"count": count, "unit": unit}}
        for each in statement.wanted.of(Waits)
        for count, unit in each.delays
    ]
    if isinstance(meaning, OneRun):
        trigger, until = one_run(meaning)
        waits.insert(0, until)
    else:
        trigger = recurring(with_worked_weekends(meaning, statement.wanted, tokens, now.year), now)
    actions = wait_actions(waits)
    # An interval or a wait may be past Azure's limits.
    upcoming = parse_trigger(trigger, actions).upcoming(now, 1)
    if not (upcoming.runs or upcoming.searched_until):
        raise UnclearSchedule("That never runs: no day to come fits all of it.")
    respelt = [
        f"{shown(t.span.of(text))} is read as {shown(t.corrected)}." for t in tokens if t.corrected
    ]
    assumed = tuple(dict.fromkeys([*respelt, *of_zone, *setting.assumed]))
    return ReadSchedule(trigger, actions, _passed_over(clauses, text), assumed)


def _clauses(phrase: Phrase) -> list[Clause]:
    assert phrase.rule
    meant = phrase.rule.meaning(phrase.found)
    clauses = meant if isinstance(meant, list) else [meant]
    return [each if each.span.end else replace(each, span=phrase.found.span) for each in clauses]


def _stretches(spans: Sequence[Span], text: str) -> list[Span]:
    """The spans, joined where only spaces part them."""
    joined: list[Span] = []
    for span in spans:
        if joined and not text[joined[-1].end : span.start].strip():
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined


def _passed_over(clauses: Sequence[Clause], text: str) -> tuple[str, ...]:
    spans = [clause.span for clause in clauses if isinstance(clause, Task)]
    return tuple(span.of(text) for span in _stretches(spans, text))


def _refuse_unread(phrases: Sequence[Phrase], text: str) -> None:
    """Refuse a text with words that no rule reads. A task's name between them is marked too."""
    if all(phrase.rule for phrase in phrases):
        return
    unread = []
    for is_doubtful, group in groupby(phrases, _is_no_schedule):
        together = list(group)
        if is_doubtful and not all(phrase.rule for phrase in together):
            first = next(at for at, phrase in enumerate(together) if not phrase.rule)
            unread.append(together[first:])
    spans = [Span(each[0].found.span.start, each[-1].found.span.end) for each in unread]
    named = listing((shown(span.of(text)) for span in spans), most=3)
    why = "and it could change when this runs"
    if unread[0][0].found.has(*_OF_EVENTS):
        why = "as a schedule knows only the calendar and the clock"
    tokens = [token for phrase in phrases for token in phrase.found.tokens]
    if corrected := _corrected(tokens, spans, text):
        raise UnclearSchedule(f"We cannot read {named}. Is it misspelt?", spans, [corrected])
    rest = text
    for span in reversed(spans):
        rest = f"{rest[: span.start]} {rest[span.end :]}"
    rest = " ".join(rest.split()).replace(" ,", ",").strip(" ,;.")
    says_more = any(
        not _is_no_schedule(phrase) and len(phrase.found.tokens) > 1 for phrase in phrases
    )
    # Words of a schedule cannot just be left out: "5th working day after month end".
    is_detachable = unread[0][0].found.has("if", "unless") or not any(
        phrase.found.has("after", "before", "ord", "last", "left_out")
        for each in unread
        for phrase in each
    )
    readings = [rest] if says_more and is_detachable else []
    raise UnclearSchedule(f"We cannot read {named}, {why}.", spans, readings)


def _corrected(tokens: Sequence[Token], unread: Sequence[Span], text: str) -> str | None:
    """The text with its unknown words respelt, if every word can then be read."""
    unknown = [
        token
        for token in tokens
        if token.symbol in ("word", "thing", "unread")
        and any(start <= token.span.start < end for start, end in unread)
    ]
    if len(unknown) > _MOST_SLIPS or len(tokens) > _MOST_TOKENS_RETRIED:
        return None
    corrected = text
    for token in reversed(unknown):
        if meant := spelt_like(token.text):
            corrected = corrected[: token.span.start] + meant + corrected[token.span.end :]
    is_read = corrected != text and all(each.rule for each in cover(tokens_of(corrected), RULES))
    return corrected if is_read else None


def _is_no_schedule(phrase: Phrase) -> bool:
    return not phrase.rule or phrase.rule in task_rules
