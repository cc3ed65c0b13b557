"""Records what a release stores and shows. README.md says how to run it."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from designing import Designer
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission, User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from reading import NOW, database_shown, page_shown, runs_of

from designer import clock
from designer.models import SourceFile, Workflow
from designer.models.content import file_checksum

BERLIN = {"zone": "W. Europe Standard Time"}
DAILY = BERLIN | {"frequency": "Day", "interval": "1", "hours": "9", "minutes": "30"}
WORKING = DAILY | {"rule_days": "working"}
HOLIDAYS = {"rule_not_on": ["weekends", "holidays"], "rule_holidays": "Germany"}
WINDOW = {"rule_at": "window", "rule_window_from": "08:30", "rule_window_to": "17:15"}
MONTHLY = DAILY | {"frequency": "Month", "month_days": ["1", "25"]}
HOURLY = BERLIN | {"frequency": "Hour", "interval": "4", "start": "2027-03-02 01:15"}
# What is typed into a new form, for each link.
FORMS = {
    "daily": DAILY,
    "weekly": DAILY | {"frequency": "Week", "interval": "2", "days": ["Monday", "Saturday"]},
    "month days": MONTHLY,
    "month weekdays": MONTHLY | {"month_by": "weekday", "occurrences": ["-1:Friday", "2:Monday"]},
    "hourly, one at a time": HOURLY | {"one_at_a_time": "option"},
    "sliding window": HOURLY | {"kind": "window", "delay": "PT10M"},
    "polling": HOURLY | {"kind": "polling"},
    "managed connector": HOURLY | {"kind": "managed"},
    "once": BERLIN | {"kind": "once", "once_at": "2027-04-01 08:00"},
    "job": HOURLY | {"kind": "job", "job_id": "nightly", "job_count": "5"},
    "waits": DAILY
    | {"wait": ["delay", "workday"], "wait_value": ["5", "08:00"], "wait_unit": ["Minute", ""]},
    "what if": HOURLY
    | {"now": "2027-10-30 12:00", "outage_at": "2027-10-31 00:00", "outage_for": "6 hours"},
    "last working day": WORKING,
    "first working day of the quarter": WORKING
    | {"rule_working": "first", "rule_period": "quarter"},
    "third working day, with holidays": WORKING
    | HOLIDAYS
    | {"rule_working": "nth", "rule_working_count": "3"},
    "before the quarter's last working day": WORKING
    | {"rule_working": "before", "rule_period": "quarter"},
    "after a weekday": DAILY | {"rule_days": "after", "rule_after_days": "3"},
    "every second weekend": DAILY | {"rule_days": "weekends", "rule_weekend_of": "2027-03-13"},
    "some months": DAILY | {"rule_only": "months", "rule_months": "April, October"},
    "another weekend": DAILY | {"rule_not_on": "weekends", "rule_weekend": "Friday and Saturday"},
    "holidays skipped": DAILY | HOLIDAYS | {"rule_listed_until": "2029"},
    "moved before holidays": MONTHLY | HOLIDAYS | {"rule_move": "before"},
    "moved after holidays": MONTHLY | HOLIDAYS | {"rule_move": "after"},
    "dates left out": DAILY | {"rule_not_on": "dates", "rule_dates": "2027-03-03, 2027-03-05"},
    "shutdown": DAILY
    | {"rule_not_on": "shutdown", "rule_shutdown_from": "4 March", "rule_shutdown_to": "9 March"},
    "window": HOURLY | WINDOW | {"frequency": "Minute", "interval": "45"},
    "window with a step": DAILY | WINDOW | {"rule_window_every": "50"},
    "times of day": DAILY | {"rule_at": "times", "rule_times": "07:10, 12:00, 17:45"},
    "ends on a date": DAILY | {"rule_end": "date", "rule_until": "2027-03-05"},
    "ends after some runs": DAILY | {"rule_end": "length", "rule_length": "4"},
    "ends after some weeks": DAILY
    | {"rule_end": "length", "rule_length": "3", "rule_length_unit": "week"},
    "many rules": DAILY
    | HOLIDAYS
    | WINDOW
    | {"rule_window_every": "90"}
    | {"rule_end": "date", "rule_until": "2028-01-31"},
    **{
        f"cron {line}": BERLIN | {"cron": line, "action": "cron"}
        for line in ("*/15 9-17 * * MON-FRI", "0 6 1,15 1,7 *", "30 2 13 * FRI", "0 18 L * *")
    },
}


def stored_file(name, content):
    return SourceFile.objects.create(
        checksum=file_checksum(name, content), name=name, content=content
    )


def record(folder):
    """Write the fixtures into `folder`, which holds a database.sql to begin from."""
    folder = Path(folder)
    with patch.object(clock, "now", lambda: NOW):
        links, exports = _designs()
        _write_lines(folder / "links.jsonl", links)
        _write_lines(folder / "exports.jsonl", exports)
        _database(folder, exports)


def _designs():
    client = Client(headers={"host": "localhost"})
    links, exports = [], []
    for name, typed in FORMS.items():
        page = Designer.open(client).post(**typed)
        assert page.runs, (name, page.all(r'id="error-[^"]*">([^<]+)'))
        links.append({"name": name, "link": page.link} | page_shown(page.reloaded()))
        trigger = Designer.open(client, link=page.link + "&code=trigger").fields["code_text"][0]
        if "scheduleDesigner" in trigger or "cron" in typed:
            trigger = json.loads(trigger)
            shown = page_shown(Designer.open(client, trigger))
            exports.append({"name": name, "trigger": trigger, "engine": runs_of(trigger)} | shown)
    return links, exports


def _database(folder, exports):
    connection.close()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        database.executescript((folder / "database.sql").read_text("utf-8"))
        call_command("migrate", verbosity=0)
        _add_rows(next(each["trigger"] for each in exports if each["name"] == "many rules"))
        (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    call_command("backup", folder / "backup.jsonl.gz")
    (folder / "database.json").write_text(json.dumps(database_shown(), indent=1) + "\n")


def _add_rows(trigger):
    user = User.objects.create_user(f"user-{User.objects.count()}", password=os.urandom(9).hex())
    user.user_permissions.add(Permission.objects.get(codename="view_workflow"))
    definition = {"triggers": {"Office hours": trigger}, "actions": {}}
    workflow = Workflow.objects.create_workflow(
        user,
        name=f"Certain days of {user}",
        description="Two\nlines, é and \U0001f552",
        definition=definition,
        source=stored_file("utf-16.json", json.dumps(definition).encode("utf-16")),
    )
    LogEntry.objects.log_actions(user.pk, [workflow], CHANGE, "Changed the owner.")


def _write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
