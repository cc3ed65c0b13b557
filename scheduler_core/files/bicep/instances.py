"""A Bicep file with its parameters given: the values of its names, and its functions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial

from scheduler_core.expressions import Invalid, Unknown
from scheduler_core.expressions.parser import Literal
from scheduler_core.expressions.values import string
from scheduler_core.files.bicep.declarations import Declaration, Program
from scheduler_core.files.bicep.expressions import INTERPOLATE, ONLY_IF, WRITTEN
from scheduler_core.files.bicep.programs import REMOTE, Programs
from scheduler_core.files.bicep.yaml_content import read_yaml
from scheduler_core.files.errors import CannotLoad, UnreadableFile
from scheduler_core.files.evaluation.functions import LAZY_FUNCTIONS
from scheduler_core.files.evaluation.scope import Expression, Function, Scope
from scheduler_core.files.evaluation.secure_members import without_secrets
from scheduler_core.files.evaluation.texts import built_text, read_json
from scheduler_core.files.project import Deployment
from scheduler_core.files.raw.tree import folder_of
from scheduler_core.files.values.model import Deferred, Known, Value
from scheduler_core.files.values.places import Place
from scheduler_core.wording import shown

Given = Callable[[str], Value | None]  # A parameter's value by its name, if it is given one.
_SET_BY_AZURE = ("id", "type", "apiVersion", "location", "properties", "identity", "tags", "sku")
_JSON_PATH_STEP = re.compile(r"\.?([\w$-]+)|\['([^']*)'\]|\[(\d{1,9})\]")


def given_in(values: Value | None) -> Given:
    """The parameters that an object of values gives, such as a module's `params`."""
    return lambda name: values.member(name) if values else None


@dataclass(eq=False)
class Instance:
    """One use of a file in a deployment."""

    programs: Programs
    path: str
    deployment: Deployment
    given: Given = field(default=lambda _: None)
    base: Value | None = None  # The values of the parameter file that this one extends.
    _values: dict[str, Value] = field(default_factory=dict)
    _imported: dict[str, "Instance"] = field(default_factory=dict)

    @cached_property
    def program(self) -> Program:
        """Raises CannotLoad if the file cannot be read."""
        try:
            program = self.programs.parsed(self.path)
        except UnreadableFile as problem:
            raise CannotLoad(f"{shown(self.path)} cannot be read. {problem}") from None
        if self.path not in self.deployment.loads:
            self.deployment.loads.add(self.path)
            self.deployment.budget.allow_for(program.file.text)
        return program

    @cached_property
    def scope(self) -> Scope:
        built_in: dict[str, Function] = {
            **LAZY_FUNCTIONS,
            INTERPOLATE: lambda call, *parts: built_text(
                call, partial(call.apply, "concat"), *parts
            ),
            ONLY_IF: lambda _, __, body: body,
            "any": lambda _, value: value,
            "loadtextcontent": lambda _, path, *__: self._load(path),
            "loadjsoncontent": partial(self._load_data, read_json),
            "loadyamlcontent": partial(self._load_data, read_yaml),
        }
        self.deployment.budget.spend(len(self.program.called))
        written = {
            WRITTEN + name: function
            for name in self.program.called
            if (function := self._function(name, built_in))
        }
        place = Place(self.program.file)
        return Scope(place, self.deployment.budget, built_in | written, self.look_up)

    def look_up(self, name: str) -> Value:
        """The value of a name that the file declares. Raises Unknown."""
        if name not in self._values:
            if (declared := self.program.names.get(name)) is None:
                if name == "base" and self.base:
                    return self.base
                raise Unknown(f"{shown(name)} is not declared.")
            work = partial(self._value, declared)
            self._values[name] = Deferred(self.place(declared), self.deployment.budget, work, name)
        return self._values[name]

    def place(self, declared: Declaration) -> Place:
        return Place(self.program.file, declared.at)

    def other(self, written: str, given: Given = lambda _: None) -> "Instance":
        """The file that this one names as a module or an import. Raises CannotLoad."""
        try:
            path = self.programs.named_by(self.path, written)
        except UnreadableFile as problem:
            raise CannotLoad(problem.problem) from None
        return Instance(self.programs, path, self.deployment, given)

    def _value(self, declared: Declaration) -> Known | Value:
        if declared.keyword == "import":
            return self._import(declared)
        if declared.keyword == "param" and not self.program.file.is_environment:
            return self._parameter(declared)
        if declared.value is None:
            raise Unknown(f"{declared.name} has no value.")
        value = self.scope.value(declared.value)
        if declared.keyword not in ("resource", "module"):
            return value
        if isinstance(value.data, list):
            return value.holding([self._deployed(declared, each) for each in value.data])
        return self._deployed(declared, value)

    def _parameter(self, declared: Declaration) -> Known | Value:
        types = list(self._types(declared, set()))
        if any(each.is_secure for each, is_whole in types if is_whole):
            raise Unknown(f"The parameter {declared.name} is a secret.")
        value = self.given(declared.name)
        if declared.value and (value is None or (not value.reason and value.data is None)):
            value = self.scope.value(declared.value)
        if value is None and any(each.type.is_nullable for each, is_whole in types if is_whole):
            return Known(None, self.place(declared))
        if value is None:
            raise Unknown(f"The parameter {declared.name} is given no value.")
        if any(each.is_secure for each, _ in types):
            raise Unknown(f"The parameter {declared.name} holds a secret.")
        secret_keys = {key for each, _ in types for key in each.type.secret_keys}
        return without_secrets(value, secret_keys) if secret_keys else value

    def _types(
        self, declared: Declaration, seen: set[int], is_whole: bool = True
    ) -> Iterator[tuple[Declaration, bool]]:
        """A declaration and each type that it uses, and whether that is not just a member's."""
        if id(declared) in seen:
            return
        seen.add(id(declared))
        yield declared, is_whole
        self.deployment.budget.spend(len(declared.type.names))
        for name in declared.type.names:
            try:
                owner, named = self._declaration(name)
            except Unknown:  # A type from a registry.
                continue
            if named and named.keyword == "type":
                yield from owner._types(named, seen, is_whole and not declared.type.is_object)

    def _declaration(self, name: str) -> tuple["Instance", Declaration | None]:
        """What a name such as "job" or "shared.job" stands for, through an import."""
        first, _, rest = name.partition(".")
        declared = self.program.names.get(first)
        if declared is None or declared.keyword != "import":
            return self, None if rest else declared
        source = self._source_of(declared)
        own = declared.value.value if isinstance(declared.value, Literal) else rest
        return source, source.program.names.get(own)

    def _source_of(self, imported: Declaration) -> "Instance":
        if REMOTE.match(imported.target):
            raise Unknown(f"{imported.name} is imported from a registry.")
        if imported.target not in self._imported:
            self._imported[imported.target] = self.other(imported.target)
        return self._imported[imported.target]

    def _import(self, declared: Declaration) -> Known | Value:
        source = self._source_of(declared)
        if isinstance(declared.value, Literal):
            return source.look_up(declared.value.value)
        names = [each.name for each in source.program.declared("var")]
        return Known({name: source.look_up(name) for name in names}, self.place(declared))

    def _function(self, name: str, built_in: dict[str, Function]) -> Function | None:
        first, _, rest = name.partition(".")
        declared = self.program.names.get(first)
        if not (declared and declared.keyword in ("func", "import")):
            return built_in.get((rest if first in ("sys", "az") else name).lower())

        def call(_: Expression, *args: Value) -> Value:
            owner, function = self._declaration(name)
            if function is None:
                raise Unknown(f"{shown(name)} is not declared.")
            return owner.look_up(function.name).data(*args)  # type: ignore[no-any-return]

        return call

    def _deployed(self, declared: Declaration, body: Value) -> Value:
        """What can be read of a resource or a module before it is deployed."""

        def later(key: str) -> Value:
            def work() -> Known | Value:
                if key == "name" and (name := body.member(key)):
                    return name
                if key == "outputs" and declared.target.lower().endswith(".bicep"):
                    return self._outputs(declared, body)
                raise Unknown(f"{declared.name}.{key} is known only at deployment.")

            return Deferred(body.place, body.budget, work, f"{declared.name}.{key}")

        return body.constant({key: later(key) for key in ("name", "outputs", *_SET_BY_AZURE)})

    def _outputs(self, declared: Declaration, body: Value) -> Known:
        module = self.other(declared.target, given_in(body.member("params")))
        outputs = module.program.outputs.items()
        values = {n: module.scope.value(e.value) for n, e in outputs if e.value and not e.is_secure}
        return body.holding(values)

    def _load(self, path: Value) -> Value:
        return self.deployment.load_text(folder_of(self.path), string(path.data))

    def _load_data(
        self,
        read: Callable[[Value], Value],
        _: Expression,
        path: Value,
        part: Value | None = None,
        *__: Value,
    ) -> Value:
        value = read(self._load(path))
        steps = string(part.data).removeprefix("$") if part else ""
        if _JSON_PATH_STEP.sub("", steps):
            raise CannotLoad(f"We follow only keys and indexes, and not the path {shown(steps)}.")
        for key, quoted, index in _JSON_PATH_STEP.findall(steps):
            items = value.data if isinstance(value.data, list) else []
            found = items[int(index) :][:1] if index else [value.member(key or quoted)]
            if not (found and found[0]):
                raise Invalid(f"The file has nothing at {shown(steps)}.")
            value = found[0]
        return value
