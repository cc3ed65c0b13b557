"""From a history's files to the records of one trigger."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import repeat
from operator import attrgetter

from scheduler_core.analysis.history.model import History, Record
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.history.delimited import read_delimited
from scheduler_core.files.history.json_runs import read_json_runs
from scheduler_core.files.history.limits import LARGEST_HISTORY, MOST_RUNS, refuse_if_over
from scheduler_core.files.history.owners import workflows_of
from scheduler_core.files.history.rows import cells_in, firings, of_one
from scheduler_core.files.history.table import (
    Answers,
    Question,
    Role,
    Table,
    role_of,
    without_data,
)
from scheduler_core.files.history.times import BadTime, Times, is_to_the_minute, read_times
from scheduler_core.files.raw.limits import MB
from scheduler_core.files.raw.text import decode
from scheduler_core.garbage_collection import garbage_collection_paused
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.wording import plural, shown

_JSON = re.compile(r'\s*(```(json)?\s*[\[{]|//|/\*|\{|\[\s*([\[\]{"]|\d{10}|$))')
_NO_START = re.compile(r"(?i)^end|finish|complet|generated")


def read_history(data: bytes, answers: Answers | None = None) -> History:
    """Read a history from one file.

    Args:
        data: The file's bytes: JSON, a table or a list of times.
        answers: What the user has said of it.

    Returns:
        The records of one trigger, oldest first.

    Raises:
        UnreadableFile: It is no history, has a row that cannot be read, or is over a limit.
        Question: It can be read in more than one way.
    """
    return history_of([read_table(data)], answers or Answers())


@garbage_collection_paused()
def read_table(data: bytes, file: str = "") -> Table:
    """The columns that we use of one file. Raises UnreadableFile, which names the `file`."""
    try:
        return replace(_kept(_table(data)), file=file)
    except UnreadableFile as error:
        error.file = file
        raise


def _table(data: bytes) -> Table:
    refuse_if_over(-(-len(data) // MB), LARGEST_HISTORY // MB, "MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UnreadableFile("This is a workbook or a zip. Save the history as CSV.")
    text = decode(data).text.removeprefix("\ufeff") if data and not data.isspace() else ""
    if not text or text.isspace():
        raise UnreadableFile("The history is empty.")
    return read_json_runs(text) if _JSON.match(text) else read_delimited(text.replace("\ufeff", ""))


def _kept(table: Table) -> Table:
    """The table with no link, payload or resource id in it."""
    columns = {role: without_data(cells) for role, cells in table.columns.items()}
    for role in (Role.ID, Role.ORIGIN):
        if "None" in columns.get(role, ()):  # How `az monitor log-analytics query` writes null.
            columns[role] = ["" if cell == "None" else cell for cell in columns[role]]
    if names := workflows_of(columns.get(Role.WORKFLOW, ()), columns.pop(Role.PLACE, ())):
        columns[Role.WORKFLOW] = names
    times = {heading: without_data(cells) for heading, cells in table.times.items()}
    return replace(table, columns=columns, times=times)


@garbage_collection_paused()
def history_of(tables: Sequence[Table], answers: Answers) -> History:
    """The history that some pages make together. It raises as `read_history` does."""
    notes = [note for table in tables for note in table.notes]
    kept = [firings(table, notes) for table in tables]
    kept = of_one(Role.WORKFLOW, "name", tables, kept, (answers.name, answers.own_name), notes)
    names = answers.trigger, answers.own_trigger
    kept = of_one(Role.TRIGGER, "trigger", tables, kept, names, notes)
    refuse_if_over(sum(map(len, kept)), MOST_RUNS, "runs")
    records: list[Record] = []
    is_unsure, lacks_seconds = False, True
    for table, rows in zip(tables, kept, strict=True):
        found, has_unsure_pass = _records(table, rows, answers, notes)
        records += found
        is_unsure |= has_unsure_pass
        starts = table.times[_start_heading(table, answers.column)]
        lacks_seconds &= all(is_to_the_minute(starts[row]) for row in rows)
    if not records:
        raise UnreadableFile("The history holds no runs.")
    distinct = _distinct(records)
    if repeats := len(records) - len(distinct):
        notes.append(f"Left out {plural(repeats, 'row')} that another already gives.")
    if is_unsure:
        notes.append("A local time in the repeated hour was read as on its first pass.")
    distinct.sort(key=attrgetter("at"))
    lists_checks = any(Role.FIRED in table.columns for table in tables) or not all(
        map(attrgetter("fired"), distinct)
    )
    return History(distinct, lists_checks, is_unsure, tuple(dict.fromkeys(notes)), lacks_seconds)


def _heading(table: Table, role: Role) -> str | None:
    return next((name for name in table.times if (role_of(name) or [None])[0] is role), None)


def _start_heading(table: Table, asked: str) -> str:
    if asked:
        for name in table.times:
            if name.lower() in (asked.lower(), f"column {asked}"):
                return name
    elif known := _heading(table, Role.START):
        return known
    elif len(table.times) == 1:
        return next(iter(table.times))
    lacks = f"No column of times is called {shown(asked)}. " if asked else ""
    choices = {name: f"{name} ({cells[0][:40]})" for name, cells in table.times.items() if cells}
    raise Question("column", f"{lacks}Which column says when each run started?", choices)


def _records(
    table: Table, rows: Sequence[int], answers: Answers, notes: list[str]
) -> tuple[list[Record], bool]:
    """The records in these rows, and whether one could be on either pass of a repeated hour."""

    def instants(heading: str, of_rows: Sequence[int]) -> Times:
        try:
            return read_times(cells_in(table.times[heading], of_rows), heading, answers)
        except BadTime as error:
            row = of_rows[error.row]
            if table.lines:
                raise UnreadableFile(str(error), line=table.lines[row], file=table.file) from None
            problem = f"In run {row + 1:,} of the list: {error}"
            raise UnreadableFile(problem, file=table.file) from None

    def column(role: Role) -> Iterable[str]:
        return (
            cells_in(table.columns[role], rows) if role in table.columns else repeat("", len(rows))
        )

    start = _start_heading(table, answers.column)
    if not answers.column and _NO_START.search(start):
        notes.append(f"There are no start times, so {shown(start)} stands in. Runs may look late.")
    starts, is_unsure, zone = instants(start, rows)
    if zone and zone not in (answers.zone, UTC_ZONE):
        notes.append(f"Read the times under {shown(start)} on the clock of {zone.name}.")
    scheduled: Iterable[int | None] = repeat(None, len(rows))
    if heading := _heading(table, Role.SCHEDULED):
        cells = table.times[heading]
        # .NET writes the year 1 for "no date".
        given = [row for row in rows if cells[row][:4] not in ("", "0001")]
        scheduled = instants(heading, given).instants
        if len(given) < len(rows):
            scheduled = map(dict(zip(given, scheduled, strict=True)).get, rows)
    # Without a column of ids, nothing shows that a row has no run.
    has_run = map(bool, column(Role.ID)) if any(column(Role.ID)) else repeat(True)
    fired = map(cache(_fired), column(Role.FIRED), column(Role.STATUS), has_run)
    texts = map(column, (Role.ID, Role.ORIGIN, Role.VERSION, Role.STATUS))
    return list(map(Record._make, zip(starts, scheduled, *texts, fired, strict=True))), is_unsure


def _fired(flag: str, status: str, has_run: bool) -> bool:
    """Whether a row started a run. A trigger that fails starts none, and so has no run's id."""
    no_run = ("skipped",) if has_run else ("skipped", "failed")
    return flag.lower() not in ("false", "0") and status.lower() not in no_run


def _distinct(records: list[Record]) -> list[Record]:
    """Each run once, as pages overlap. Equal times with no id are two runs only if side by side."""
    if len(set(map(attrgetter("id"), records))) == len(records):
        return records
    distinct: dict[object, Record] = {}
    before, copies = None, 0
    for record in records:
        if record.id:
            # Azure's ids open with 20 digits. Another table's "name" may be the same in each row.
            is_azures = len(record.id) >= 20 and record.id[:20].isdigit()
            key: object = record.id if is_azures else (record.id, record.at)
        else:
            copies = copies + 1 if record.at == before else 0
            key, before = (record.at, copies), record.at
        known = distinct.setdefault(key, record)
        if known is not record and _tells_more(record, known):
            distinct[key] = record
    return list(distinct.values())


def _tells_more(record: Record, known: Record) -> bool:
    """Of two rows for one run: a log also has one for each action, which starts later."""
    if record.at != known.at:
        return record.at < known.at
    return known.status == "Running" or record.version > known.version
