"""Finding the workflows in a project or a file, in whichever language they are written."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field

from scheduler_core import lazy
from scheduler_core.azure_json import word
from scheduler_core.files.bicep import read_bicep
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.model import FoundTrigger, FoundWorkflow
from scheduler_core.files.identity import Listing
from scheduler_core.files.json_files import read_json_files
from scheduler_core.files.listings import read_csv_listings
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import EXTENSIONS
from scheduler_core.files.raw.tree import MemoryTree, Tree
from scheduler_core.files.raw.zips import INSIDE, ZipTree, is_zip
from scheduler_core.files.terraform import TERRAFORM_TEXT, read_terraform
from scheduler_core.records import record
from scheduler_core.triggers.hosting import Platform

NO_SCHEDULE = "It holds no trigger with a schedule."
MOST_TRIGGERS = 100  # In one workflow, as each is checked against all its actions. Azure takes 10.
_ZIP = re.compile(rb"\Apk(?:\x03\x04|\x05\x06)")
_note_other_languages = lazy.function("scheduler_core.files.other_languages", "note_in_folders")

# JSON comes last, as the others may load its files.
_READERS: tuple[Callable[[Project], Iterator[FoundWorkflow]], ...] = (
    read_bicep,
    read_terraform,
    read_csv_listings,
    read_json_files,
)
# How to tell the language of text whose name does not say. Any other text is taken for JSON.
_ENDING_OF_TEXT: dict[str, re.Pattern[bytes]] = {
    ".tf": TERRAFORM_TEXT,
    ".bicep": lazy.pattern(
        rb"(?m)^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[ \t]*+(?:resource|module) ++\w++ ++'"
    ),
}


@record
class Contents:
    """What a project holds.

    Attributes:
        workflows: One for each environment and each round of a loop, in the order of the files.
        problems: Each file that may hold a schedule and was not read, with the reason.
        remarks: What was read, but can be told only at deployment, such as a whole definition.
        passed_over: How many of the chosen files have nothing to do with workflows.
        listings: What each listing of deployed workflows covers.
    """

    workflows: list[FoundWorkflow] = field(default_factory=list)
    problems: list[UnreadableFile] = field(default_factory=list)
    remarks: list[UnreadableFile] = field(default_factory=list)
    passed_over: int = 0
    listings: list[Listing] = field(default_factory=list)


def find_triggers(data: bytes) -> list[FoundTrigger]:
    """Find the triggers that have a recurrence.

    Args:
        data: The bytes of a JSON, Bicep or Terraform file, or of a zip of a project.

    Returns:
        The triggers in the file's order, with known parameter values filled in.

    Raises:
        UnreadableFile: The file is damaged, is over a limit, or needs another file.
    """
    return [each for found in find_workflows(data) for each in found.triggers if each.recurs]


def find_workflows(
    data: bytes, file_name: str = "", problems: list[UnreadableFile] | None = None
) -> list[FoundWorkflow]:
    """Find every workflow in one file, with a schedule or without.

    Args:
        data: As for `find_triggers`.
        file_name: The file's path, which names a workflow that states no name.
        problems: If given, errors are added to it and not raised, and the rest of a zip is read.

    Returns:
        The workflows in the file's order.

    Raises:
        UnreadableFile: As for `find_triggers`, unless `problems` is given.
    """
    contents = read_alone(data, file_name)
    if problems is not None:
        problems += contents.problems
    elif contents.problems:
        raise contents.problems[0]
    return contents.workflows


def read_alone(data: bytes, file_name: str = "") -> Contents:
    """As `read_project`, for one file or zip with nothing beside it."""
    path = name_to_read(file_name, data)
    return read_project(MemoryTree({path: data}), [path])


def name_to_read(name: str, data: bytes) -> str:
    """The path under which to read a file that came alone, with an ending for its language."""
    path = name.replace("\\", "/").strip("/")
    if not path.lower().endswith(EXTENSIONS) and not is_zip(data):
        text = data.replace(b"\0", b"")
        path += next((end for end, words in _ENDING_OF_TEXT.items() if words.search(text)), "")
    return path or ".json"


def read_project(
    tree: Tree, chosen: Sequence[str] = ("",), parameter_files: Sequence[str] = (), top: str = ""
) -> Contents:
    """Find the workflows in a tree of files, as they are deployed.

    Args:
        tree: The files. Nothing outside it is ever read.
        chosen: The files and folders to report on. Others are read only for what they give these.
        parameter_files: The environments to use, in the place of those that are found.
        top: The name of the tree's top folder, which may name a workflow.

    Returns:
        The workflows, and what could not be read. Nothing is raised for a bad file.
    """
    return contents_of(Project(tree, chosen, parameter_files, top))


def contents_of(project: Project) -> Contents:
    """As `read_project`, for a project that has not been read yet."""
    contents = Contents(
        problems=project.problems, remarks=project.remarks, listings=project.listings
    )
    zips = [path for path in _zips(project) if project.is_chosen(path)]
    project.loaded.update(zips)
    found = [each for read in _READERS for each in read(project) if _is_workflow(each)]
    if any(path not in project.named for path in project.chosen):
        _note_other_languages(project)
    used = project.loaded | {each.environment for each in found}
    contents.workflows = list(filter(_is_asked_for, found))
    contents.passed_over = sum(map(project.is_chosen, project.passed_over - used))
    for path in zips:
        with project.noting(path):
            outer = project.tree if isinstance(project.tree, ZipTree) else None
            tree = ZipTree(project.data(path), outer)
            inner = contents_of(Project(tree, zipped=(project, path), budget=project.budget))
            contents.workflows += inner.workflows
            contents.problems += inner.problems
            contents.remarks += inner.remarks
            contents.listings += inner.listings
            contents.passed_over += inner.passed_over
    order = {path: index for index, path in enumerate(project.tree.paths)}
    contents.workflows.sort(key=lambda each: order.get(_path_in(project, each), len(order)))
    _note_unused_parameter_files(project, contents)
    return contents


def _zips(project: Project) -> list[str]:
    """The zips, which a file that is named may be whatever its ending."""
    others = [path for path in project.named if project.mentions(path, _ZIP)]
    listed = [path for path in project.paths(".zip") if path not in project.named]
    return listed + others


def _path_in(project: Project, found: FoundWorkflow) -> str:
    if project.zipped is None:
        return found.file
    return found.member.removeprefix(project.address("").member).partition(INSIDE)[0]


def _is_workflow(found: FoundWorkflow) -> bool:
    # A file that gives only the actions is loaded too, and so is not reported by itself.
    found.value.scalar("actions")
    if len(found.triggers) > MOST_TRIGGERS and found.has_actions:
        problem = f"A workflow is over the limit of {MOST_TRIGGERS} triggers."
        found.deployment.project.note(found.value.origin.unreadable(problem))
        return False
    # Other products' files have "triggers" and "actions" too.
    is_wrapped = (
        word("".join(found.path[-1:])) == "definition"
        or found.hosting.platform is Platform.CONSUMPTION
    )
    schema = word(found.value.scalar("$schema"))
    return bool(found.triggers) or is_wrapped or "microsoft.logic" in schema


def _is_asked_for(found: FoundWorkflow) -> bool:
    """Whether a chosen file has a part in the workflow."""
    project = found.deployment.project
    places = [found.value.origin]
    if any(map(project.is_chosen, found.deployment.files)):
        return True
    for trigger in found.triggers:
        places += [found.place_of(trigger), *(each.place for each in found.sources(trigger))]
    return any(project.is_chosen(project.path_of(place.file)) for place in places)


def _note_unused_parameter_files(project: Project, contents: Contents) -> None:
    used = {each.environment for each in contents.workflows}
    for found in contents.workflows if project.parameter_files else ():
        used |= {each.place.file.path for t in found.triggers for each in found.sources(t)}
    for path in project.parameter_files:
        if path not in used and not contents.problems:
            problem = "It gives its values to none of the workflows that were read."
            project.note(UnreadableFile(problem, file=path))
