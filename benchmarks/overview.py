"""The overview of 100 to 10,000 varied workflows. Set DATABASE_URL to time it on PostgreSQL.

Times are this process's processor time, so they leave out a database server's own.
"""

import random
from datetime import datetime
from functools import partial
from typing import Any

from benchmarks.timing import duration, print_table, processor_time, set_up_django
from scheduler_core import read_schedule
from scheduler_core.exports import definition_of
from scheduler_core.times.formatting import WEEKDAYS

SIZES = (100, 1_000, 10_000)
ZONES = (
    *("Central Standard Time", "Eastern Standard Time", "Pacific Standard Time"),
    *("GMT Standard Time", "W. Europe Standard Time", "India Standard Time"),
    *("AUS Eastern Standard Time", "Tokyo Standard Time"),
    *("Romance Standard Time", "FLE Standard Time", "Israel Standard Time"),
    *("New Zealand Standard Time", "E. South America Standard Time", "Singapore Standard Time"),
)
VERBS = ("Archive", "Sync", "Export", "Reconcile", "Purge", "Index", "Back up", "Report on")
NOUNS = ("invoices", "orders", "payroll", "tickets", "stock", "audit logs", "contracts")
# With how often each is chosen. The last five need conditions.
WORDINGS = {
    "daily at {time}": 28,
    "Monday to Friday at {time}": 22,
    "{day}s at {time}": 8,
    "on the last {day} of each month at {time}": 2,
    "on the 1st of each month at {time}": 4,
    "every {hours} hours": 6,
    "daily at {time} and {other_time}": 4,
    "every {minutes} minutes between 07:30 and 18:30, Monday to Friday": 4,
    "on the last working day of each month at {time}": 3,
    "Monday to Friday at {time}, not on public holidays in {country}": 4,
    "on the first working day of each month at {time}": 1,
}
TESTS_OF_DATA = (
    "@equals(triggerBody()?['stage'],'ready')",
    "@not(empty(triggerBody()?['items']))",
    "@greater(triggerBody()?['total'],0)",
)


def varied_trigger(dice: random.Random) -> dict[str, Any]:
    """Mostly daily and weekly work at round times, with pollers down to one run a second."""
    start = f"{dice.randint(2016, 2026)}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}"
    start += f"T{dice.randrange(24):02}:{dice.choice((0, 0, 30, dice.randrange(60))):02}:00"
    times = {
        "hours": dice.sample(range(24), dice.choice((1, 1, 1, 2, 3, 10))),
        "minutes": dice.choice(([0], [0], [30], [dice.randrange(60)], [0, 15, 30, 45])),
    }
    days = dice.choice((WEEKDAYS[1:6], dice.sample(WEEKDAYS, dice.randint(1, 3))))
    kinds: list[dict[str, Any]] = [
        {"frequency": "Day", "interval": 1, "schedule": times},
        {"frequency": "Week", "interval": 1, "schedule": {"weekDays": list(days), **times}},
        {"frequency": "Month", "interval": 1, "schedule": {"monthDays": [1, -1], **times}},
        {"frequency": "Day", "interval": dice.randint(1, 3)},
        {"frequency": "Hour", "interval": dice.choice((1, 2, 4, 5, 6, 12))},
        {"frequency": "Minute", "interval": dice.choice((1, 3, 5, 7, 10, 15, 30, 90))},
        {"frequency": "Second", "interval": dice.choice((1, 10, 30, 45))},
    ]
    [recurrence] = dice.choices(kinds, weights=(28, 25, 8, 7, 12, 15, 5))
    recurrence["timeZone"] = zone = dice.choice(ZONES)
    if dice.random() < 0.9:
        recurrence["startTime"] = start
    trigger: dict[str, Any] = {"type": "Recurrence", "recurrence": recurrence}
    if dice.random() < 0.05:
        day = f"dayOfMonth(convertFromUtc(utcNow(),'{zone}'))"
        trigger["conditions"] = [{"expression": f"@greater({day},{dice.randint(1, 9)})"}]
    return trigger


def designed_trigger(dice: random.Random, now: datetime) -> dict[str, Any]:
    """As the designer writes them: some with holidays, working days, windows or exact times."""
    time, other_time = (
        f"{hour:02}:{dice.choice((0, 0, 0, 30, 30, 15, 45, 5, 20)):02}"
        for hour in dice.sample((0, 1, 2, 3, 4, 6, 7, 8, 9, 12, 16, 18, 21, 23), 2)
    )
    [wording] = dice.choices(list(WORDINGS), list(WORDINGS.values()))
    words = wording.format(
        time=time,
        other_time=other_time,
        day=dice.choice(WEEKDAYS),
        hours=dice.choice((2, 3, 4, 6)),
        minutes=dice.choice((5, 15, 30)),
        country=dice.choice(("England", "Germany", "Sweden", "Japan")),
    )
    return read_schedule(words, now, dice.choice(ZONES)).trigger


def imported_trigger(dice: random.Random) -> dict[str, Any]:
    """As repositories have them: most with no start time, many that poll, some with parameters."""
    frequency, intervals = dice.choice(
        (("Minute", (1, 3, 5, 15)), ("Hour", (1, 4, 12)), ("Day", (1,)), ("Week", (1,)))
    )
    recurrence: dict[str, Any] = {"frequency": frequency, "interval": dice.choice(intervals)}
    if dice.random() < 0.06:
        recurrence["interval"] = "[parameters('interval')]"
    if dice.random() < 0.3:
        recurrence["startTime"] = f"2024-05-{dice.randint(1, 31):02}T{dice.randrange(24):02}:00:00Z"
    [kind] = dice.choices(("Recurrence", "ApiConnection", "Http", "SlidingWindow"), (70, 20, 5, 5))
    trigger: dict[str, Any] = {"type": kind, "recurrence": recurrence}
    if kind == "ApiConnection" and dice.random() < 0.25:
        trigger["conditions"] = [{"expression": dice.choice(TESTS_OF_DATA)}]
    return trigger


def add_workflows(owner: Any, count: int, dice: random.Random) -> None:
    from django.db import transaction

    from designer import clock
    from designer.models import Workflow

    makers = (partial(designed_trigger, now=clock.now()), imported_trigger, varied_trigger)
    with transaction.atomic():
        for make in dice.choices(makers, weights=(60, 30, 10), k=count):
            Workflow.objects.create_workflow(
                owner,
                name=f"{dice.choice(VERBS)} {dice.choice(NOUNS)} {dice.randrange(1000)}",
                tags=dice.choice(("finance", "nightly", "finance, nightly", "")),
                definition=definition_of({"Recurrence": make(dice)}),
            )


def main() -> None:
    set_up_django()
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from designer import clock
    from designer.models import Digest, Workflow

    owner, dice, client = User.objects.create_user("operator"), random.Random(1), Client()
    client.force_login(owner)
    rows, stored = [], 0
    for size in SIZES:
        add_workflows(owner, size - stored, dice)
        stored = size
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/overview/").status_code == 200
        asked = len(queries)
        page = processor_time(partial(client.get, "/overview/"))
        others = [
            duration(processor_time(partial(client.get, path)))
            for path in ("/overview/overview.csv", "/overview/stagger/")
        ]
        Digest.objects.update(rules="older")
        stale = duration(processor_time(partial(client.get, "/overview/"), repeat=1))
        renew = partial(Workflow.objects.renew_digests, clock.now(), findings=True)
        others.append(duration(processor_time(renew, repeat=1)))
        rows.append([f"{size:,}", duration(page), duration(page / size), asked, stale, *others])
    print(f"Processor time, on {connection.vendor}.\n")
    print_table(
        [
            "Workflows",
            "Page",
            "For each",
            "Queries",
            "Digests out of date",
            "CSV",
            "Proposal",
            "Renewing digests",
        ],
        rows,
    )


if __name__ == "__main__":
    main()
