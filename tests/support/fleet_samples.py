"""Triggers for the tests of the overview's arithmetic."""

import random
from datetime import UTC, datetime
from itertools import count, takewhile

from benchmarks.overview import varied_trigger
from scheduler_core import parse_trigger
from scheduler_core.fleet.member import Member
from scheduler_core.times.instants import to_datetime, to_instant

NOW = to_instant(datetime(2027, 3, 1, 12, tzinfo=UTC))
CHICAGO, LONDON, BERLIN = "Central Standard Time", "GMT Standard Time", "W. Europe Standard Time"
_numbers = count(1)


def recurring(frequency="Day", interval=1, zone=CHICAGO, start="2027-01-04T00:00:00", **schedule):
    recurrence = {"frequency": frequency, "interval": interval, "timeZone": zone}
    recurrence |= {"startTime": start + "Z" * (zone == "UTC")} if start else {}
    return {
        "type": "Recurrence",
        "recurrence": recurrence | ({"schedule": schedule} if schedule else {}),
    }


def daily(hour, minute=0, zone=CHICAGO):
    return recurring(zone=zone, hours=[hour], minutes=[minute])


def member_of(source, name="", now=NOW):
    number = next(_numbers)
    return Member(number, "Recurrence", name or str(number), parse_trigger(source), now)


def varied(how_many, seed, now=NOW):
    dice = random.Random(seed)
    return [member_of(varied_trigger(dice), now=now) for _ in range(how_many)]


def awkward(dice, zone):
    """A trigger of any shape, that starts near a clock change and runs at the hours of one."""
    start = f"2027-0{dice.choice((1, 1, 3))}-{dice.randint(10, 15)}T0{dice.randrange(4)}:00:"
    start += dice.choice(("00", "00", "41"))
    times = {
        "hours": dice.sample((0, 1, 2, 3, 8, 9, 23), dice.randint(1, 2)),
        "minutes": dice.choice(([0], [0], [30], [59], [0, 45])),
    }
    days = dice.sample(("Saturday", "Sunday", "Monday"), dice.randint(1, 2))
    local = f"convertFromUtc(utcNow(),'{dice.choice((zone, 'UTC'))}')"
    some_days = {"conditions": [{"expression": f"@less(dayOfWeek({local}),{dice.choice((2, 6))})"}]}
    return dice.choice(
        [
            recurring("Day", 1, zone, start, **times),
            recurring("Day", dice.randint(1, 3), zone, start, **times),
            recurring("Day", 1, zone, start, **times) | some_days,
            recurring("Week", 1, zone, start, weekDays=["Sunday", "Monday"], **times) | some_days,
            recurring("Week", dice.randint(1, 2), zone, start, weekDays=days, **times),
            recurring("Month", dice.randint(1, 2), zone, start, monthDays=[14, -4], **times),
            recurring("Hour", dice.choice((7, 12)), zone, start),
            recurring("Day", 1, zone, start) | {"type": "ApiConnection"},
        ]
    )


def listed_runs(trigger, since, until):
    """One by one, as a second opinion on the arithmetic."""
    instants = (to_instant(run.at) for run in trigger.runs(to_datetime(since - 1)))
    return [at for at in takewhile(lambda at: at < until, instants) if at >= since]
