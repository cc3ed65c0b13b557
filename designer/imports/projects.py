"""Reading the files of a folder or a zip together, and keeping only what their workflows need."""

import re
from collections.abc import Iterator
from contextlib import suppress

from designer.imports.uploads import PASTED, Upload
from scheduler_core.files import Contents, FoundWorkflow, UnreadableFile
from scheduler_core.files.keeping.app_files import app_folder, app_paths
from scheduler_core.files.keeping.essentials import essentials
from scheduler_core.files.keeping.groups import plainly_needed
from scheduler_core.files.keeping.kept import Essentials, blanked_in
from scheduler_core.files.keeping.settings import SOURCE_ENDINGS, VALUES_ENDINGS, gives_values
from scheduler_core.files.keeping.trials import Allowance
from scheduler_core.files.keeping.withholding import without_secure_values
from scheduler_core.files.listings import holds_definitions
from scheduler_core.files.project import Project
from scheduler_core.files.raw.limits import LARGEST_FILE, refuse_if_large
from scheduler_core.files.raw.paths import EXTENSIONS
from scheduler_core.files.raw.tree import MemoryTree, folder_of, name_of
from scheduler_core.files.raw.zips import INSIDE, ZipTree, is_zip, with_members
from scheduler_core.files.search import contents_of, name_to_read, read_alone

# The other files that a project may load or take values from. No more of a folder is sent.
LOADED_ENDINGS = (
    ".tpl",
    ".tmpl",
    ".template",
    ".yaml",
    ".yml",
    ".txt",
    ".xml",
    ".kql",
    ".hcl",
    ".html",
    ".sh",
    ".bash",
    ".ps1",
    ".cmd",
    ".bat",
    "makefile",
    "justfile",
    "jenkinsfile",
)
_ALONE_ENDINGS = (".json", ".jsonc", ".csv", ".zip")
_NEEDS_OTHERS = re.compile(rb'(?i)"(templateLink|schemaName)"')


def uploads_from(files: list[tuple[str, bytes]], allowance: Allowance) -> Iterator[Upload]:
    """The uploads for files that came together.

    Those that depend on one another make one upload. Each of the others is an upload of its own.
    """
    by_path = dict(files)
    # Without JavaScript, files come with no folders, and two of one name are of two projects.
    is_together = len(by_path) == len(files) > 1 and PASTED not in by_path
    if is_together and any(_binds_others(*each) for each in files):
        uploads = _folder(by_path, allowance)
    else:
        uploads = (
            _alone(path, data, allowance) for path, data in files if not _is_only_loaded(path, data)
        )
    return (_secured(each, allowance) for each in uploads)


def _secured(upload: Upload, allowance: Allowance) -> Upload:
    """The upload with no secure value left in it. One with no workflow is never kept anyway."""
    if not upload.workflows:
        return upload
    earlier, secured = upload.earlier, upload.secured
    try:
        data = _inner_zips_cut_down(upload.data, allowance) if is_zip(upload.data) else upload.data
        if data is not upload.data:
            earlier = earlier or Contents([], upload.problems, upload.remarks)
            upload = Upload(upload.name, data, earlier)
        data = without_secure_values(upload.name, data, allowance, secured)
        refuse_if_large(len(data))
    except UnreadableFile as problem:
        return Upload(upload.name, b"", Contents([], [*upload.problems, problem], upload.remarks))
    return upload if data is upload.data else Upload(upload.name, data, earlier)


def _inner_zips_cut_down(data: bytes, allowance: Allowance, outer: ZipTree | None = None) -> bytes:
    """A zip in which each other zip is kept as it would be by itself."""
    tree, changed = ZipTree(data, outer), {}
    for path in (path for path in tree.paths if path.lower().endswith(".zip")):
        try:
            kept = _inner_zips_cut_down(inner := tree.read(path), allowance, tree)
        except UnreadableFile:  # Reading the whole has told of it.
            continue
        upload = _zip(path, kept, allowance)
        if not upload.data and read_alone(kept).workflows:
            raise upload.problems[-1]
        if upload.data is not inner:
            changed[path] = upload.data or Essentials({}, frozenset()).zipped()
    return with_members(data, changed) if changed else data


def _binds_others(path: str, data: bytes) -> bool:
    is_an_apps = name_of(path).lower() == "host.json"
    return is_an_apps or _is_part(path, data) or bool(_NEEDS_OTHERS.search(data))


def _is_only_loaded(path: str, data: bytes) -> bool:
    """Whether a file came with its folder, in case a template loads it."""
    is_data = path.lower().endswith(".csv") and not holds_definitions(data)
    return "/" in path and (is_data or path.lower().endswith(LOADED_ENDINGS))


def _stands_alone(path: str, data: bytes) -> bool:
    """Whether to read a file by itself if no template uses it. One that is chosen always is."""
    is_chosen = "/" not in path and not path.lower().endswith(EXTENSIONS)
    is_whole = path.lower().endswith(_ALONE_ENDINGS) and not _is_only_loaded(path, data)
    return (is_chosen or is_whole) and not gives_values(path, data)


def _is_part(path: str, data: bytes) -> bool:
    return path.lower().endswith(SOURCE_ENDINGS) or gives_values(path, data)


def _alone(name: str, data: bytes, allowance: Allowance) -> Upload:
    """One file as it is, unless it is a project or holds what must not be kept."""
    if len(data) > LARGEST_FILE:
        return Upload(name, data)
    if is_zip(data):
        with suppress(UnreadableFile):  # The upload says what is wrong with it.
            return _zip(name, data, allowance)
    elif _is_part(path := _name_alone(name, data), data):
        project = Project(MemoryTree({path: data}), [path])
        contents = contents_of(project)
        upload, _ = _cut_down(folder_of(name), project, contents, contents.workflows, allowance)
        if contents.workflows and blanked_in(upload.data) != frozenset():
            return upload
    return Upload(name, data)


def _name_alone(name: str, data: bytes) -> str:
    """The name under which to read a file. A plan or a state may be saved under any."""
    path = name_to_read(name_of(name), data)
    is_values = not path.lower().endswith(EXTENSIONS) and gives_values(f"{path}.json", data)
    return f"{path}.json" if is_values else path


def _zip(name: str, data: bytes, allowance: Allowance) -> Upload:
    project = Project(ZipTree(data))
    listed = project.paths(*SOURCE_ENDINGS, *VALUES_ENDINGS, ".json", ".jsonc")
    parts = [path for path in listed if _is_part(path, _read(project, path))]
    if not parts:
        return Upload(name, data)
    contents = contents_of(project)
    upload, kept = _cut_down(name, project, contents, contents.workflows, allowance)
    # An app or a solution is deployed as a zip, so it stays whole if it has nothing to hide.
    is_app = all(path in kept and not path.lower().endswith(SOURCE_ENDINGS) for path in parts)
    return Upload(name, data) if is_app and not blanked_in(upload.data) else upload


def _read(project: Project, path: str) -> bytes:
    with suppress(UnreadableFile):
        return project.data(path)
    return b""


def _folder(files: dict[str, bytes], allowance: Allowance) -> Iterator[Upload]:
    tops = {path.partition("/")[0] if "/" in path else "" for path in files}
    top = tops.pop() if len(tops) == 1 else ""
    paths = {path.removeprefix(f"{top}/"): path for path in files}
    project = Project(MemoryTree({inner: files[path] for inner, path in paths.items()}))
    contents = contents_of(project)
    bound = [each for each in contents.workflows if _needs_others(each, project)]
    taken = {path for each in bound for path in plainly_needed(each)}
    taken |= {path for path in project.loaded if not path.lower().endswith(".zip")}
    taken |= _of_apps(project, bound)
    alone = {
        inner: _alone(path, files[path], allowance)
        for inner, path in paths.items()
        if inner not in taken and _stands_alone(path, files[path])
    }
    project.opened -= alone.keys()
    # What is wrong with such a file is said in its own row.
    contents.problems = [
        each for each in contents.problems if not (each.file in alone and alone[each.file].problems)
    ]
    contents.remarks = [each for each in contents.remarks if each.file not in alone]
    contents.passed_over = len(project.passed_over - alone.keys() - taken)
    upload, _ = _cut_down(top, project, contents, bound, allowance)
    if bound or upload.problems or upload.remarks or not alone:
        yield upload
    yield from alone.values()


def _needs_others(found: FoundWorkflow, project: Project) -> bool:
    first, *others = plainly_needed(found)
    return bool(others) or app_folder(found) is not None or _is_part(first, project.data(first))


def _of_apps(project: Project, workflows: list[FoundWorkflow]) -> set[str]:
    """The files that the workflows' Standard apps are deployed with."""
    apps = {app_folder(each): each for each in workflows if each.deployment.project is project}
    return {path for each in apps.values() for path in app_paths(each).values()}


def _cut_down(
    name: str,
    project: Project,
    contents: Contents,
    workflows: list[FoundWorkflow],
    allowance: Allowance,
) -> tuple[Upload, list[str]]:
    """The upload of what `workflows` need, which tells of the files not read, and its paths."""
    secured: frozenset[str] = frozenset()
    data, paths, problems = b"", [], list(map(_as_member, contents.problems))
    try:
        if workflows:
            kept = essentials(project, workflows, allowance)
            whole = {path: project.data(path) for path in sorted(_of_apps(project, workflows))}
            kept = Essentials(kept.files | whole, kept.blanked.difference(whole))
            refuse_if_large(len(zipped := kept.zipped()))
            data, paths = zipped, list(kept.files)
            secured = frozenset(paths).difference(whole)
    except UnreadableFile as problem:
        problems.append(problem)
    remarks = list(map(_as_member, contents.remarks))
    return Upload(name, data, Contents([], problems, remarks, contents.passed_over), secured), paths


def _as_member(note: UnreadableFile) -> UnreadableFile:
    member = INSIDE.join(filter(None, (note.file, note.member)))
    return UnreadableFile(note.problem, member, note.line, note.column)
