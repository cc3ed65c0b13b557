"""Listings of what is deployed, as Azure's command line, REST API and Resource Graph write them."""

from collections.abc import Iterator

from scheduler_core import lazy
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import EXTENSIONS
from scheduler_core.files.raw.text import searchable

_ENDINGS = (".csv", ".tsv")
# A heading that comes before any JSON, in text whose name does not say that it is a table.
_HEADING = lazy.pattern(
    rb"""(?m)\A[^{\[]{0,2000}?(?:^|[,;\t|\x80-\xff])[ "]*+"""
    rb"""(?:properties|(?:properties_)?definition|resource ?group|displayname)"?(?:[,;\t|]|\r|$)"""
)
_DEFINITIONS = lazy.pattern(rb'workflowdefinition\.json|""triggers""')


def read_csv_listings(project: Project) -> Iterator[FoundWorkflow]:
    """Find the workflows in the tables that were named, and in any others that hold definitions."""
    for path in dict.fromkeys([*project.paths(*_ENDINGS), *project.named]):
        if project.is_chosen(path) and path not in project.loaded and _is_table(project, path):
            from scheduler_core.files.listings.csv_files import tabled_workflows

            with project.noting(path):
                try:
                    yield from tabled_workflows(project, path)
                finally:
                    project.tables.add(path)


def holds_definitions(data: bytes) -> bool:
    """Whether a table that came with a folder is a listing, and not data that a template loads."""
    return bool(_DEFINITIONS.search(searchable(data)))


def _is_table(project: Project, path: str) -> bool:
    name = path.lower()
    if name.endswith(_ENDINGS):
        return path in project.named or project.mentions(path, _DEFINITIONS)
    may_be = name.endswith(".json") or not name.endswith(EXTENSIONS)
    return may_be and project.mentions(path, _HEADING)
