"""A tree of files while it is read: what is in it, what was loaded, and what could not be read."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import field, replace
from functools import cached_property

from scheduler_core.expressions import Unknown
from scheduler_core.files.errors import CannotLoad, UnreadableFile
from scheduler_core.files.identity import Listing
from scheduler_core.files.json.document import parse_document
from scheduler_core.files.json.file import JsonFile
from scheduler_core.files.raw.limits import refuse_if_large
from scheduler_core.files.raw.paths import is_skipped
from scheduler_core.files.raw.text import decode, searchable
from scheduler_core.files.raw.tree import Tree, folder_of, is_within, joined, name_of
from scheduler_core.files.raw.zips import INSIDE
from scheduler_core.files.values.budget import DEEPEST_MODULE, STEPS_A_PROJECT, Budget, OverLimit
from scheduler_core.files.values.model import Deferred, Known, Value
from scheduler_core.files.values.places import Address, Place, SourceFile
from scheduler_core.records import record
from scheduler_core.wording import shown

# From a definition and the parameter values beside it, to those to use and the app's settings.
WorkflowValues = Callable[[Value, Value | None], tuple[Value | None, Value | None]]


@record(eq=False)
class Project:
    """The files that readers may use, and their notes. Keep it to one thread.

    Attributes:
        chosen: The files and folders to report on. "" is the whole tree.
        parameter_files: The only environments to read, if the user chose some.
        top: The name of the tree's top folder, which may name a workflow.
        zipped: The project that holds the zip that this tree stands for, and its path there.
        loaded: The files that a deployment loaded, which are not reported again by themselves.
        opened: The files that a reader has read as text.
        passed_over: The files that a reader looked into, and found unrelated.
        problems: Each file that may hold a schedule and was not read, with the reason.
        remarks: What was read, but can be told only at deployment, such as a whole definition.
        listings: What each listing of deployed workflows covers.
        tables: The files that were read as CSV, and so are not to be read as JSON.
        others: If given, it gets the resources of other kinds that are deployed with workflows.
    """

    tree: Tree
    chosen: Sequence[str] = ("",)
    parameter_files: Sequence[str] = ()
    top: str = ""
    zipped: "tuple[Project, str] | None" = None
    budget: Budget = field(default_factory=lambda: Budget(STEPS_A_PROJECT))
    loaded: set[str] = field(default_factory=set)
    opened: set[str] = field(default_factory=set)
    passed_over: set[str] = field(default_factory=set)
    problems: list[UnreadableFile] = field(default_factory=list)
    remarks: list[UnreadableFile] = field(default_factory=list)
    listings: list[Listing] = field(default_factory=list)
    tables: set[str] = field(default_factory=set)
    others: list[Value] | None = None
    _noted: set[tuple[str, str]] = field(default_factory=set)

    @property
    def outermost(self) -> "Project":
        """The project that is in no zip: this one, or one that holds it."""
        return self.zipped[0].outermost if self.zipped else self

    @cached_property
    def named(self) -> dict[str, None]:
        """The chosen paths that are files, in order."""
        return {path: None for path in self.chosen if path in self._listed}

    def paths(self, *endings: str) -> list[str]:
        """The files whose names have one of these lower-case endings, outside skipped folders."""
        return [path for path in self._paths if path.lower().endswith(endings)]

    def has(self, path: str) -> bool:
        return path in self._listed

    def is_chosen(self, path: str) -> bool:
        """Whether the user asked about this file, or a folder that holds it."""
        return path in self._chosen or any(is_within(path, each) for each in self._folders)

    def address(self, path: str) -> Address:
        """The address of the file at `path`."""
        if self.zipped is None:
            return Address(path)
        outer, zip_path = self.zipped
        file, member = outer.address(zip_path)
        return Address(file, f"{member}{INSIDE}{path}" if member else path)

    def path_of(self, file: SourceFile) -> str:
        """The path in this project's tree of a file that was read from it."""
        return file.path.removeprefix(self.address("").member)

    def full_path(self, value: Value) -> str:
        """The path of the file in which `value` is written, with the name of the top folder."""
        return f"{self.top}/{value.origin.file.path}".lstrip("/")

    def paths_in(self, folder: str, *endings: str) -> list[str]:
        """As `paths`, for the files at any depth in `folder`."""
        start = bisect_left(self._sorted, folder + "/") if folder else 0
        end = bisect_left(self._sorted, folder + "0") if folder else None  # "0" follows "/".
        return [path for path in self._sorted[start:end] if path.lower().endswith(endings)]

    def names_in(self, folder: str) -> list[str]:
        """The names of the files directly in `folder`."""
        return self._by_folder.get(folder, [])

    def locate(self, folder: str, written: str) -> str:
        """The file that `written` names from `folder`, in any letter case, as Windows finds it.

        Raises UnreadableFile if it is outside the tree.
        """
        path = joined(folder, written)
        return path if path in self._listed else self._by_lower_case.get(path.lower(), path)

    def data(self, path: str) -> bytes:
        """A file's bytes. Raises UnreadableFile."""
        with self._at(path):
            data = self.tree.read(path)
            refuse_if_large(len(data))
            return data

    def mentions(self, path: str, words: re.Pattern[bytes]) -> bool:
        """Whether a file's bytes, in lower case, have these words. True if it cannot be read."""
        try:
            return bool(words.search(searchable(self.tree.read(path))))
        except UnreadableFile:
            return True

    def text(self, path: str) -> SourceFile:
        """A file as text. Raises UnreadableFile."""
        self.opened.add(path)
        with self._at(path):
            return SourceFile(self.address(path), *decode(self.data(path)))

    def json(self, path: str) -> JsonFile:
        """A JSON file, parsed. Raises UnreadableFile."""
        file = self.text(path)
        with self._at(path):
            return JsonFile(file.address, parse_document(file.text, file.encoding))

    def note(self, problem: UnreadableFile, *, is_remark: bool = False) -> None:
        """Keep a problem, once however many environments and loops meet it."""
        if (key := (problem.file, str(problem))) not in self._noted:
            self._noted.add(key)
            (self.remarks if is_remark else self.problems).append(problem.with_traceback(None))

    @contextmanager
    def noting(self, path: str, needed_by: str | None = None) -> Iterator[None]:
        """Go on past an UnreadableFile in `path`, which is noted if that file is a chosen one.

        It is also noted if `needed_by` is.
        """
        try:
            with self._at(path):
                yield
        except UnreadableFile as problem:
            if self.is_chosen(path) or (needed_by is not None and self.is_chosen(needed_by)):
                self.note(problem)

    def deployment(self, path: str, environment: str = "") -> "Deployment":
        """Begin to deploy the template at `path`, with the values in the file `environment`."""
        files = (path, environment) if environment else (path,)
        return Deployment(self, Budget(shared=self.budget), environment, files)

    @contextmanager
    def _at(self, path: str) -> Iterator[None]:
        """Put the file's address on an error that has none."""
        try:
            yield
        except UnreadableFile as error:
            if error.file or error.member:
                raise
            file, member = self.address(path)
            raise UnreadableFile(error.problem, member, error.line, error.column, file) from None

    @cached_property
    def _paths(self) -> list[str]:
        return [path for path in self.tree.paths if path in self._chosen or not is_skipped(path)]

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._paths)

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for path in self._sorted:
            names.setdefault(folder_of(path), []).append(name_of(path))
        return names

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(self.tree.paths)

    @cached_property
    def _chosen(self) -> frozenset[str]:
        return frozenset(self.chosen)

    @cached_property
    def _folders(self) -> frozenset[str]:
        return self._chosen - self._listed

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {path.lower(): path for path in self.tree.paths}


@record(frozen=True, eq=False)
class Deployment:
    """One template with one environment, on the way down through its modules.

    Attributes:
        environment: The path of the file that gives its values, or "" for the defaults.
        files: The paths of that file, the template, and each module on the way here.
        is_switched_off: Whether a condition or an empty loop on the way leaves this part out.
        is_repeated: Whether a loop on the way deploys this part more than once.
        loads: The files that it has loaded so far, in any of its modules.
        block: The address of the Terraform resource that this part is, if it is one.
        workflow_values: For an environment that acts on a workflow's own parameters.
    """

    project: Project
    budget: Budget
    environment: str = ""
    files: tuple[str, ...] = ()
    is_switched_off: bool = False
    is_repeated: bool = False
    depth: int = 0
    loads: set[str] = field(default_factory=set)
    block: str = ""
    workflow_values: WorkflowValues | None = None

    def entering(self, *paths: str) -> "Deployment":
        """The deployment inside a module with these files. Raises OverLimit if it is too deep."""
        if self.depth >= DEEPEST_MODULE:
            raise OverLimit(f"Modules are nested more than {DEEPEST_MODULE} deep.")
        return replace(self, files=(*self.files, *paths), depth=self.depth + 1)

    def switched_off(self, is_off: bool = True) -> "Deployment":
        return replace(self, is_switched_off=True) if is_off else self

    def repeated(self) -> "Deployment":
        return replace(self, is_repeated=True)

    def load_text(self, folder: str, written: str) -> Value:
        """The text of the file that `written` names from `folder`. Raises CannotLoad."""
        try:
            path = self.project.locate(folder, written)
            file = self.project.text(path)
        except UnreadableFile as error:
            raise CannotLoad(f"{shown(written)} cannot be loaded. {error.problem}") from None
        self.project.loaded.add(path)
        if path not in self.loads:
            self.loads.add(path)
            self.budget.allow_for(file.text)
        known = Known(file.text, Place(file), is_literal=True)
        return Deferred(known.place, self.budget, lambda: known)

    def also_deploys(self, place: Place, resource: Callable[[], Value]) -> None:
        """Tell of a resource that is no workflow. It is worked out only to check an edit."""
        if (others := self.project.outermost.others) is not None:
            others.append(Deferred(place, self.budget, resource))

    def cannot_read(
        self, place: Place, what: str, reason: Unknown, *, is_still_checked: bool = False
    ) -> None:
        """Say that something which may hold a schedule, such as "The definition", is unknown.

        It is a problem if a file or a limit of ours is the cause, and otherwise a remark.
        `is_still_checked` says that no schedule is missed, as when only a loop's length is unknown.
        """
        loaded = self.loads if isinstance(reason, CannotLoad) else ()  # One of them may be broken.
        if any(map(self.project.is_chosen, (*self.files, *loaded))):
            problem = place.unreadable(f"{what} was not read. {reason}")
            problem.may_hide_a_schedule = not is_still_checked
            self.project.note(problem, is_remark=not isinstance(reason, CannotLoad | OverLimit))
