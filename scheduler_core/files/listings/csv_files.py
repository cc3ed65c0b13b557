"""A listing in CSV, as Resource Graph Explorer downloads it, read as the same listing in JSON."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from scheduler_core.azure_json import Json, word
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.json.document import parse_document, read_json
from scheduler_core.files.json.file import JsonFile
from scheduler_core.files.listings.fetching import GRAPH_QUERY
from scheduler_core.files.listings.resources import listed_workflows
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import GUID
from scheduler_core.files.raw.tables import csv_rows
from scheduler_core.files.values.places import Place, SourceFile
from scheduler_core.wording import shown

MOST_ROWS = 60_000  # The portal downloads 55,000 at most.
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 20
_LONGEST_IN_EXCEL = 32_767
_LOGIC_APP = "Microsoft.Logic/workflows"
_JSON_COLUMNS = ("properties", "definition", "parameters", "tags", "identity")
_TEXT_COLUMNS = ("id", "name", "displayName", "type", "location", "state", "changedTime")
_COLUMNS = {
    name.lower(): name
    for name in (*_JSON_COLUMNS, *_TEXT_COLUMNS, "resourceGroup", "subscriptionId")
} | {"resourceid": "id"}


def tabled_workflows(project: Project, path: str) -> Iterator[FoundWorkflow]:
    """The workflows in one table. Raises UnreadableFile."""
    table = project.text(path)
    # Each resource stands on the line of its row, so that findings point into the table.
    parts, last = [], 1
    for line, cells in _records(table.text.removeprefix("\ufeff")):
        try:
            parts.append("\n" * (line - last) + json.dumps(_resource(cells)))
            last = line
        except UnreadableFile as error:
            project.note(_at(table, line, error.problem))
    file = JsonFile(table.address, parse_document(f"[{','.join(parts)}]"), Place(table))
    deployment = project.deployment(path)
    deployment.budget.allow_for(file.text)
    return listed_workflows(file.value(deployment.budget), deployment)


def _at(table: SourceFile, line: int, problem: str) -> UnreadableFile:
    return UnreadableFile(problem, table.address.member, line, file=table.address.file)


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The first line of each row under the header, and its cells in the columns that we know."""
    separator, header_line, header = _header(text)
    for count, (line, row) in enumerate(csv_rows(text, separator)):
        if count > MOST_ROWS:
            raise UnreadableFile(f"The table is over the limit of {MOST_ROWS:,} rows.")
        # Pages that were joined repeat their header.
        if line > header_line and _headings(row) != header:
            cells = zip(header, map(str.strip, row), strict=False)
            if filled := {name: cell for name, cell in cells if name and cell not in ("", "null")}:
                yield line, filled


def _header(text: str) -> tuple[str, int, list[str]]:
    """The separator, and the line and columns of the header, which may be under a title."""
    candidates = [
        (separator, line, _headings(row))
        for separator in _SEPARATORS
        for line, row in islice(csv_rows(text[:10_000], separator), _ROWS_ABOVE_HEADER)
    ]
    best = max(candidates, key=lambda each: len(set(each[2]) - {""}), default=None)
    if best is None or {"id", "name"}.isdisjoint(best[2]) or len(set(best[2]) - {""}) < 2:
        raise UnreadableFile(
            "This table is no listing of logic apps, which has the columns id, name and "
            f"properties. Download the result of `{GRAPH_QUERY}` from Resource Graph Explorer."
        )
    return best


def _headings(row: list[str]) -> list[str]:
    """Each cell as the name of a column that we know, or "". The portal writes "RESOURCE GROUP"."""
    names = (re.sub(r"^properties[_.]|[\s_]", "", cell[:50].strip().lower()) for cell in row)
    return [_COLUMNS.get(name, "") for name in names]


def _resource(cells: dict[str, str]) -> Json:
    """A row in the shape that Resource Graph gives it in JSON. Raises UnreadableFile."""
    resource: Json = {name: cells[name] for name in _TEXT_COLUMNS if name in cells}
    resource |= {name: _object(cells, name) for name in _JSON_COLUMNS if name in cells}
    # With "Formatted results" on, the portal writes a type and a location as their labels.
    if "location" in cells:
        resource["location"] = word(cells["location"]).replace(" ", "")
    if word(cells.get("type")) in ("logic app", "logic app (consumption)", _LOGIC_APP.lower()):
        resource["type"] = _LOGIC_APP
    elif "displayName" in cells and re.fullmatch(f"(?i){GUID}", cells.get("name", "")):
        resource["type"] = "Microsoft.Flow/flows"
    elif "type" not in cells and "id" not in cells:
        resource["type"] = _LOGIC_APP
    if "id" not in cells and {"subscriptionId", "resourceGroup", "name"} <= cells.keys():
        group = f"/subscriptions/{cells['subscriptionId']}/resourceGroups/{cells['resourceGroup']}"
        resource["id"] = f"{group}/providers/{resource.get('type', _LOGIC_APP)}/{cells['name']}"
    if "name" not in cells and "id" in cells:
        resource["name"] = cells["id"].rpartition("/")[2]
    return resource


def _object(cells: dict[str, str], column: str) -> Any:
    try:
        return read_json(cells[column])
    except UnreadableFile as error:
        is_cut = _LONGEST_IN_EXCEL - 10 <= len(cells[column]) <= _LONGEST_IN_EXCEL
        cause = "A spreadsheet has cut it short. Use the file as it was downloaded."
        name = shown(cells.get("name", cells.get("id", "")))
        raise UnreadableFile(
            f"The {column} cell of {name} is not JSON. {cause if is_cut else error.problem}"
        ) from None
