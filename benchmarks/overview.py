"""The overview of 100 to 10,000 varied workflows. Set DATABASE_URL to time it on PostgreSQL.

Times are this process's processor time, so they leave out a database server's own.
"""

import random
from functools import partial
from typing import Any

from benchmarks.timing import duration, print_table, processor_time, set_up_django
from scheduler_core.exports import definition_of
from scheduler_core.times.formatting import WEEKDAYS

SIZES = (100, 1_000, 10_000)
ZONES = (
    *("Central Standard Time", "Eastern Standard Time", "Pacific Standard Time"),
    *("GMT Standard Time", "W. Europe Standard Time", "India Standard Time"),
    *("AUS Eastern Standard Time", "Tokyo Standard Time"),
)
VERBS = ("Archive", "Sync", "Export", "Reconcile", "Purge", "Index", "Back up", "Report on")
NOUNS = ("invoices", "orders", "payroll", "tickets", "stock", "audit logs", "contracts")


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


def add_workflows(owner: Any, count: int, dice: random.Random) -> None:
    from django.db import transaction

    from designer.models import Workflow

    with transaction.atomic():
        for _ in range(count):
            Workflow.objects.create_workflow(
                owner,
                name=f"{dice.choice(VERBS)} {dice.choice(NOUNS)} {dice.randrange(1000)}",
                tags=dice.choice(("finance", "nightly", "finance, nightly", "")),
                definition=definition_of({"Recurrence": varied_trigger(dice)}),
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
