"""`read_schedule`: tell words from a cron line and from JSON, and hand each to its reader."""

import re
from collections.abc import Sequence
from datetime import datetime, time
from typing import Literal

from scheduler_core.files import NO_SCHEDULE, UnreadableFile, find_workflows
from scheduler_core.parse import parse_trigger
from scheduler_core.times.instants import HOUR, MINUTE, deployment
from scheduler_core.times.zones import UTC_ZONE, Zone, zone_named
from scheduler_core.triggers.findings import InvalidTrigger
from scheduler_core.triggers.wait_chain import opening_actions
from scheduler_core.wording import shown
from scheduler_core.words.errors import UnclearSchedule
from scheduler_core.words.result import ReadSchedule

_USUAL_TIME = time(9)
_FIELD = r"[\d*?][\d*?,/LW#-]*"
# A star, a nickname, or five fields in a row: no schedule in words has any of them.
_CRON = re.compile(
    rf"\*[ /\t]|[ \t]\*|@(?:yearly|annually|monthly|weekly|daily|midnight|hourly|reboot)\b"
    rf"|(?<![\w:,/-])(?:{_FIELD}(?<!,)[ \t]+){{4}}[\w*?]"
    r"|\bcron\b(?![ a-z]*\b(?:that|to|for|every)\b)"
)
_JSON = re.compile(r'\s*(?:\{|\[\s*\{|//|/\*|"[^"\n]*"\s*:\s*\{)')
_OF_A_TRIGGER = re.compile(r"recurrence|frequency|triggers|request", re.IGNORECASE)


def language_of(text: str) -> Literal["words", "cron", "json"]:
    """What a text is written in. JSON that only wraps a cron line counts as that line."""
    if _JSON.match(text) and (_OF_A_TRIGGER.search(text) or not _CRON.search(text[:2000])):
        return "json"
    return "cron" if _CRON.search(text[:2000]) else "words"


def read_schedule(
    text: str, now: datetime, zone: str, usual_times: Sequence[time] = (_USUAL_TIME,)
) -> ReadSchedule:
    """Read a schedule that is written in English words, as a cron line or as JSON.

    Every word is read, or is known only to name the task, or else the text is refused.

    Args:
        text: Such as "last business day of the month at 5pm London time", "0 9 * * 1-5", or a
            trigger's JSON. Words can be 1,000 characters long.
        now: The present, as an aware datetime. "Tomorrow" and the start time count from it.
        zone: The Windows id of the time zone for a text that names none.
        usual_times: The times of day for words that name none.

    Returns:
        The trigger and its actions as JSON, with the words passed over and what was assumed.

    Raises:
        UnclearSchedule: The text has no one meaning, or no trigger can keep it. The error has the
            places of the words at fault, and likely readings.
        ValueError: `zone` is no Windows id, or `now` has no time zone.
    """
    if not (usual_zone := zone_named(zone)):
        raise ValueError(
            f'{shown(zone)} is not a Windows time zone id, such as "GMT Standard Time".'
        )
    deployment(now)
    match language_of(text):
        case "json":
            return _read_json(text)
        case "cron":
            return _read_cron(text, usual_zone, now)
    # The grammar loads only for words, so that other commands start fast.
    from scheduler_core.words.in_words import read_words

    slots = sorted(
        {each.hour * HOUR + each.minute * MINUTE for each in usual_times or [_USUAL_TIME]}
    )
    return read_words(text, now, usual_zone, slots)


def _read_cron(text: str, zone: Zone, now: datetime) -> ReadSchedule:
    from scheduler_core.cron import CronError
    from scheduler_core.cron.pasted import read_pasted
    from scheduler_core.cron.to_trigger import from_pasted

    try:
        pasted = read_pasted(text)
        trigger = from_pasted(pasted, zone, now)
    except CronError as error:
        raise UnclearSchedule(str(error)) from error
    if zone is UTC_ZONE or not (scheduler := pasted.on_utc):
        return ReadSchedule(trigger, {})
    assumed = (
        f"The times are taken as {zone.name} time. {scheduler} reads them in UTC by default: "
        "choose that zone to keep the same runs."
    )
    return ReadSchedule(trigger, {}, assumed=(assumed,))


def _read_json(text: str) -> ReadSchedule:
    try:
        found = [
            (each.trigger, dict(opening_actions(workflow.definition.actions)))
            for workflow in find_workflows(text.encode(errors="replace"))
            for each in workflow.timed_triggers
        ]
        if len(found) != 1:
            raise UnclearSchedule(
                f"That holds {len(found)} triggers. Give one." if found else NO_SCHEDULE
            )
        parse_trigger(*found[0])
    except UnreadableFile as error:
        raise UnclearSchedule(str(error)) from error
    except InvalidTrigger as error:
        raise UnclearSchedule(" ".join(each.message for each in error.findings)) from error
    return ReadSchedule(dict(found[0][0]), found[0][1])
