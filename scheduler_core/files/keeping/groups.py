"""Which files a workflow is sure to need, and which workflows have such files in common."""

from collections import defaultdict
from collections.abc import Sequence

from scheduler_core.files.found.model import FoundWorkflow


def plainly_needed(found: FoundWorkflow) -> set[str]:
    """A workflow's own files, and any other in which a value of its schedule is written."""
    places = [each.place for trigger in found.triggers for each in found.sources(trigger)]
    return found.files | {place.file.address.file for place in places}


def sharing_files(workflows: Sequence[FoundWorkflow]) -> list[list[FoundWorkflow]]:
    """The workflows in groups, no two of which plainly need the same file."""
    needs = [plainly_needed(each) for each in workflows]
    needed_by = _needed_by(needs)
    groups, seen = [], set()
    for first in (index for index in range(len(workflows)) if index not in seen):
        group = [first]
        seen.add(first)
        for index in group:  # It grows meanwhile.
            others = {each for path in needs[index] for each in needed_by.pop(path, ())} - seen
            group += others
            seen |= others
        groups.append([workflows[index] for index in sorted(group)])
    return groups


def files_by_users(
    workflows: Sequence[FoundWorkflow],
) -> list[tuple[list[FoundWorkflow], list[str]]]:
    """Each set of workflows with the files that just they plainly need. The smallest come first."""
    files = defaultdict(list)
    for path, users in _needed_by([plainly_needed(each) for each in workflows]).items():
        files[len(users), *users].append(path)
    return [([workflows[index] for index in key[1:]], files[key]) for key in sorted(files)]


def _needed_by(needs: list[set[str]]) -> dict[str, list[int]]:
    """For each path, the indexes of the sets that have it."""
    found = defaultdict(list)
    for index, paths in enumerate(needs):
        for path in paths:
            found[path].append(index)
    return found
