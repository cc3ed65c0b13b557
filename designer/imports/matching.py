"""Which saved workflow, if any, an imported one is a newer copy of.

An id from Azure settles it. Without one, the path and the name must agree, and the less they tell
one project from another, the more of the workflow itself must be as it was.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import QuerySet

from designer.imports.places import Place
from designer.models import LastImport, Workflow
from scheduler_core.azure_json import get, whole_number
from scheduler_core.files import FoundWorkflow
from scheduler_core.files.raw.paths import name_from_path
from scheduler_core.wording import printable
from scheduler_core.workflows.definition import Definition

MOST_CANDIDATES = 20  # For one workflow. So matching stays linear among thousands of namesakes.


class Likeness(IntEnum):
    """How much of a workflow is as its last import had it."""

    NONE = 0
    SOME_ACTION_NAMES = 1
    OWN_MARK = 2  # Most names of actions, and something that another workflow would not have.
    MOST_ACTIONS = 3
    IDENTICAL = 4


class Saved(NamedTuple):
    """A saved workflow, without its JSON. The last four are None if it was never imported."""

    pk: int
    name: str
    identity: str
    checksum: str | None  # Of the file that it was last imported from, while it has that.
    file: str | None
    member: str | None
    pointer: str | None
    imported_name: str | None

    @property
    def place(self) -> Place:
        return _origin(self.file or "", self.member or "")[0]

    def is_from(self, checksum: str, found: FoundWorkflow) -> bool:
        """Whether it was last imported from this very workflow of this very file."""
        is_in_place = (self.pointer, self.imported_name) == (found.pointer, printable(found.name))
        return self.checksum == checksum and is_in_place and self.member == found.member


@lru_cache(maxsize=20_000)  # The page sends a folder in many requests, and each needs them all.
def _origin(file: str, member: str) -> tuple[Place, str]:
    """Where a workflow was, and what it is called if it states no name."""
    return Place.of(file, member), name_from_path(member or file)


@dataclass
class Match:
    same: Saved | None = None  # Beyond reasonable doubt.
    is_untouched: bool = False  # The file is the one that `same` was last imported from.
    possible: list[Saved] = field(default_factory=list)  # Only the user can tell.


class Matcher:
    """Matches the workflows of one import, a file at a time, to `workflows` less `without`."""

    def __init__(self, workflows: QuerySet[Workflow], without: Collection[int] = ()) -> None:
        last = (f"last_import__{name}" for name in ("file", "member", "pointer", "name"))
        rows = workflows.values_list("pk", "name", "identity", "source__checksum", *last)
        self.saved = {row[0]: Saved._make(row) for row in rows if row[0] not in without}
        self._matched: set[int] = set()
        self._by_id: dict[str, list[Saved]] = defaultdict(list)
        self._by_name: dict[str, list[Saved]] = defaultdict(list)
        self._by_pointer: dict[tuple[Place, str | None], list[Saved]] = defaultdict(list)
        self._by_place: dict[tuple[Place, str], list[Saved]] = defaultdict(list)
        self._by_ending: dict[tuple[Place, str], list[Saved]] = defaultdict(list)
        self._bases: dict[int, LastImport] = {}
        for saved in self.saved.values():
            self._index(saved)

    def _index(self, saved: Saved) -> None:
        if saved.identity:
            self._by_id[saved.identity.lower()].append(saved)
        for name in {saved.name.casefold(), (saved.imported_name or saved.name).casefold()}:
            self._by_name[name].append(saved)
        if saved.imported_name is None:
            return
        place, default_name = _origin(saved.file or "", saved.member or "")
        names = [saved.imported_name]
        if saved.imported_name == default_name:
            names.append("")  # It may have had no name but its file's.
        self._by_pointer[place, saved.pointer].append(saved)
        for name in names:
            self._by_place[place, name].append(saved)
            for ending in place.endings[1:]:
                self._by_ending[ending, name].append(saved)

    def match(self, file: str, checksum: str, workflows: Sequence[FoundWorkflow]) -> list[Match]:
        """A match for each of the workflows that are in the upload called `file`."""
        places = [Place.of(file, found.member) for found in workflows]
        candidates = [self._candidates(found, file) for found in workflows]
        # Most files of a repository are as they were. Their definitions need not be worked out.
        # Only the definitions can tell apart the environments, or the rounds of a loop, of one.
        written = [(found.member, found.pointer, found.name) for found in workflows]
        uses = Counter(written)
        untouched = [
            {
                one: Likeness.IDENTICAL
                for one in some
                if uses[at] == 1 and one.is_from(checksum, found)
            }
            for found, some, at in zip(workflows, candidates, written, strict=True)
        ]
        to_compare = (some for some, known in zip(candidates, untouched, strict=True) if not known)
        self._bases = LastImport.objects.in_bulk({one.pk for some in to_compare for one in some})
        fitting = [
            known or {saved: fit for saved in some if (fit := self._fit(saved, found, place))}
            for found, place, some, known in zip(
                workflows, places, candidates, untouched, strict=True
            )
        ]
        matches = [
            Match(same, same in known)
            for same, known in zip(_paired(fitting), untouched, strict=True)
        ]
        self._matched |= {match.same.pk for match in matches if match.same}
        for found, place, some, match in zip(workflows, places, candidates, matches, strict=True):
            namesakes = self._by_name.get(found.name.casefold(), ())
            in_its_place = self._by_pointer.get((place, found.pointer), ())
            # A lone workflow.json that was saved is no reason to doubt every NAME/workflow.json.
            nearby = (one for one in some if one.place not in place.endings[1:])
            others = dict.fromkeys(_first(chain(nearby, in_its_place, namesakes)))
            match.possible = [
                saved
                for saved in others
                if saved.pk not in self._matched and not _are_other_resources(saved, found)
            ]
        return matches

    def named(self, text: str) -> Saved | None:
        """The saved workflow with this id or, if no other has it, this name."""
        namesakes = self._by_name.get(text.casefold(), [])
        by_name = namesakes[0] if len(namesakes) == 1 else None
        return self.saved.get(whole_number(text) or 0, by_name)

    def base(self, saved: Saved) -> LastImport | None:
        """What the workflow's last import held, or None if it was made here."""
        return self._bases.get(saved.pk) or LastImport.objects.filter(pk=saved.pk).first()

    def _candidates(self, found: FoundWorkflow, file: str) -> list[Saved]:
        """Those with its id or else with its name and path, the likeliest first."""
        place, default_name = _origin(file, found.member)
        # One whose name only the deployment knows goes by what its source calls it.
        name = printable(found.name) if found.is_named or found.name != default_name else ""
        same_place = self._by_place.get((place, name), [])
        if len(same_place) > 1:
            in_its_place = self._by_pointer.get((place, found.pointer), ())
            same_place = [
                *(each for each in _first(in_its_place) if each in same_place),
                *same_place,
            ]
        elsewhere = chain(
            self._by_ending.get((place, name), ()),
            *(self._by_place.get((ending, name), ()) for ending in place.endings[1:]),
        )
        some = self._by_id.get(found.identity.id.lower()) or chain(same_place, elsewhere)
        return list(dict.fromkeys(_first(some)))

    def _fit(self, saved: Saved, found: FoundWorkflow, place: Place) -> Likeness | None:
        """How alike they are, or None if that is not enough to take them for one workflow."""
        base = self._bases.get(saved.pk)
        likeness = _likeness(base, found) if base else Likeness.NONE
        if saved.identity and found.identity.id:
            is_same = saved.identity.lower() == found.identity.id.lower()
            return max(likeness, Likeness.MOST_ACTIONS) if is_same else None
        return likeness if likeness >= _needed(saved.place, place, found) else None


def _paired(fitting: list[dict[Saved, Likeness]]) -> list[Saved | None]:
    """For each workflow of a file, the one of those that fit it which fits no other as well."""
    taken: set[Saved | None] = set()
    identical = []
    for fits in fitting:
        free = (one for one in fits if fits[one] is Likeness.IDENTICAL and one not in taken)
        identical.append(next(free, None))
        taken.add(identical[-1])
    left = [
        [] if same else [one for one in fits if one not in taken]
        for same, fits in zip(identical, fitting, strict=True)
    ]
    claims = Counter(chain(*left))
    return [
        some[0] if len(some) == 1 and claims[some[0]] == 1 else same
        for same, some in zip(identical, left, strict=True)
    ]


def _needed(old: Place, new: Place, found: FoundWorkflow) -> Likeness:
    shared = min(old, new, key=lambda place: len(place.parts))
    # A folder that is named after the workflow says no more than its name does.
    if Place(
        tuple(each for each in shared.parts if each.lower() != found.name.lower())
    ).has_own_folder:
        return Likeness.SOME_ACTION_NAMES
    if shared.has_own_folder or shared.has_own_file_name or (found.is_named and old == new):
        return Likeness.OWN_MARK
    # A lone deploy.json could be prod/deploy.json, or as well test/deploy.json.
    return Likeness.MOST_ACTIONS if old == new else Likeness.IDENTICAL


def _likeness(base: LastImport, found: FoundWorkflow) -> Likeness:
    old, new = Definition(base.definition), found.definition
    if old.json == new.json and base.hosting == new.hosting.to_json():
        return Likeness.IDENTICAL
    before, after = old.actions, new.actions
    names = before.keys() & after.keys()
    if 2 * sum(before[name] == after[name] for name in names) > max(len(before), len(after)):
        return Likeness.MOST_ACTIONS
    if before and after and not names:
        return Likeness.NONE
    # "Every day" and "HTTP" are in many workflows. A start time or a whole action is seldom shared.
    is_same_timing, has_start = old.triggers == new.triggers, bool(_starts(old) & _starts(new))
    if not (before and after):
        is_marked = has_start and (is_same_timing or not (before or after))
    else:
        has_most_names = 2 * len(names) >= max(len(before), len(after))
        has_action = any(before[name] == after[name] for name in names)
        is_marked = has_most_names and has_start + has_action + is_same_timing >= 2
    return Likeness.OWN_MARK if is_marked else Likeness.SOME_ACTION_NAMES


def _starts(definition: Definition) -> set[str]:
    starts = (get(each, "recurrence", "startTime") for each in definition.triggers.values())
    return {str(start) for start in starts if start}


def _are_other_resources(saved: Saved, found: FoundWorkflow) -> bool:
    """A logic app keeps its resource id for life, while a flow that is copied gets a new GUID."""
    ids = {saved.identity.lower(), found.identity.id.lower()}
    return len(ids) == 2 and all(each.startswith("/") for each in ids)


def _first(some: Iterable[Saved]) -> Iterable[Saved]:
    return islice(some, MOST_CANDIDATES)
