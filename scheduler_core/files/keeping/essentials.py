"""Cutting a project down to what its workflows are made from.

Whether a file or a setting is needed is not guessed from its name. It is left out, and the project
is read again: if every workflow comes out the same, it stays out.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.keeping.blanking import without_settings
from scheduler_core.files.keeping.groups import files_by_users, plainly_needed, sharing_files
from scheduler_core.files.keeping.kept import Essentials
from scheduler_core.files.keeping.trials import Allowance, Trials, dispensable, results
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import folder_of

_MOST_TRIED_TOGETHER = 8


def essentials(
    project: Project, workflows: Sequence[FoundWorkflow], allowance: Allowance
) -> Essentials:
    """The least of a project from which `workflows` can be read again, just as they are.

    Raises:
        UnreadableFile: Finding that out takes more work than is left of `allowance`.
    """
    trials = Trials(results(workflows), allowance)
    # Each trial reads all that it is given, so many workflows are tried a few at a time.
    if len(groups := sharing_files(workflows)) > 1 or len(workflows) > _MOST_TRIED_TOGETHER:
        parts = list(_group_by_group(project, groups, allowance))
        kept = {path: data for part in parts for path, data in part.files.items()}
        files = {path: kept[path] for path in project.tree.paths if path in kept}
        if trials.agree(files):
            return Essentials(files, frozenset(path for part in parts for path in part.blanked))
    files = _needed_files(project, workflows, trials, project.opened)
    return without_settings(project, workflows, files, trials)


def _group_by_group(
    project: Project, groups: list[list[FoundWorkflow]], allowance: Allowance
) -> Iterator[Essentials]:
    """What each group needs. Those that need more than is plain come last, together."""
    rest, left = [], set(project.opened)
    for group in groups:
        trials = Trials(results(group), allowance)
        files = {path: project.data(path) for path in sorted(_sure(group))}
        if trials.agree(files):
            left -= files.keys()
            if len(group) > _MOST_TRIED_TOGETHER:
                yield _file_by_file(project, group, files, allowance)
            else:
                yield without_settings(project, group, files, trials)
        else:
            rest += group
    if rest:
        trials = Trials(results(rest), allowance)
        yield without_settings(project, rest, _needed_files(project, rest, trials, left), trials)


def _file_by_file(
    project: Project, group: list[FoundWorkflow], files: dict[str, bytes], allowance: Allowance
) -> Essentials:
    """For a large group, as around one module, each file is tried with just its own workflows."""
    files = dict(files)
    blanked: set[str] = set()
    for users, paths in files_by_users(group):
        own = {path: files[path] for path in sorted(_sure(users))}
        trials = Trials([], allowance)
        trials.wanted = trials.read(own)
        part = without_settings(project, users, own, trials, context=own.keys() - paths)
        files |= part.files
        blanked |= part.blanked
    return Essentials(files, frozenset(blanked))


def _sure(workflows: Sequence[FoundWorkflow]) -> set[str]:
    return {path for each in workflows for path in plainly_needed(each)}


def _needed_files(
    project: Project, workflows: Sequence[FoundWorkflow], trials: Trials, others: set[str]
) -> dict[str, bytes]:
    """The files that the workflows plainly need, and those of `others` that they need too."""
    sure = _sure(workflows)

    def only(paths: Collection[str]) -> dict[str, bytes]:
        return {path: project.data(path) for path in project.tree.paths if path in paths}

    if trials.agree(only(sure)):
        return only(sure)
    # Others may give a type, an import, a module's output or a value that is worked on.
    every = sure | (others & set(project.tree.paths))
    # Were these to give anything else, no trial would agree, and every secret would stay.
    trials.wanted = trials.read(only(every))
    # The largest groups go first, as each reading costs less without them.
    for group_of in (_kind_of, folder_of, str):
        groups: dict[str, set[str]] = {}
        for path in sorted(every - sure):
            groups.setdefault(group_of(path), set()).add(path)
        every = _without_spare(every, list(groups.values()), lambda some: trials.agree(only(some)))
    return only(every)


def _kind_of(path: str) -> str:
    return path.rpartition(".")[2]


def _without_spare(
    paths: set[str], groups: list[set[str]], suffice: Callable[[set[str]], bool]
) -> set[str]:
    return paths.difference(*dispensable(groups, lambda some: suffice(paths.difference(*some))))
