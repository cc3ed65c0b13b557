"""Reading a whole project again, to see what else a literal serves before it is changed."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cached_property

from scheduler_core.files.edits.other_templates import use_elsewhere
from scheduler_core.files.found.across_environments import instances
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import MemoryTree
from scheduler_core.files.search import contents_of
from scheduler_core.files.values.budget import OverLimit
from scheduler_core.files.values.model import Value
from scheduler_core.files.values.places import Place


class Reading:
    """All that a project deploys, once some of its files are `changed`.

    Attributes:
        workflows: Each by a key that an edit keeps, and its environment.
        others: The resources of other kinds that are deployed with them, in order.
    """

    def __init__(self, project: Project, changed: dict[str, bytes]) -> None:
        self.others: list[Value] = []
        tree = MemoryTree(changed, project.tree)
        # The chosen files stay named, and the others are now reported too.
        self._whole = whole = Project(
            tree, [*project.chosen, ""], project.parameter_files, project.top, others=self.others
        )
        self.workflows: dict[tuple[Hashable, str], FoundWorkflow] = {
            (key, each.environment): each for key, each in instances(contents_of(whole).workflows)
        }

    def other_use(self, literal: Place) -> Place | None:
        """A place in an action, another resource or another template that takes this value."""
        return self._uses.get(_position(literal)) or use_elsewhere(self._whole, literal)

    @cached_property
    def _uses(self) -> dict[Hashable, Place]:
        actions = filter(None, (each.value.get("actions") for each in self.workflows.values()))
        parts = (part for whole in (*self.others, *actions) for part in _parts(whole))
        return {_position(part.origin): part.place for part in parts}


def _parts(value: Value) -> Iterator[Value]:
    """A value and all that is in it, as far as that is known and within the limit on work."""
    waiting = [value]
    with suppress(OverLimit):
        while waiting:
            value.budget.spend()
            if not (part := waiting.pop()).reason:
                yield part
                waiting += part.data if isinstance(part.data, list) else part.members().values()


def _position(place: Place) -> Hashable:
    """What is the same for a place in every reading, which its file and its editor are not."""
    return place.file.address, *(each for each in place.at if isinstance(each, int | str))
