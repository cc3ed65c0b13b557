"""`.schedule-designer.toml`: what a team leaves out of its checks, and where its workflows run."""

import os
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any
from unicodedata import normalize

from designer.commands.refusal import Refusal
from scheduler_core.azure_json import nearest
from scheduler_core.checks.catalogue import FINDINGS
from scheduler_core.files import LARGEST_FILE
from scheduler_core.files.raw.text import decode
from scheduler_core.records import record
from scheduler_core.triggers.hosting import PLACES
from scheduler_core.wording import listing, shown

NAME = ".schedule-designer.toml"
_KEYS = ("platform", "exclude", "ignore")
_IGNORE_KEYS = ("code", "path", "trigger", "workflow", "reason")

PathTest = Callable[[str], bool]


@record(frozen=True)
class Ignore:
    """Findings not to report. Each part that is given must fit."""

    codes: frozenset[str]
    paths: PathTest | None = None
    triggers: frozenset[str] = frozenset()
    workflows: frozenset[str] = frozenset()

    def fits(self, paths: Iterable[str], workflow: str, trigger: str) -> bool:
        return (
            (not self.paths or any(map(self.paths, paths)))
            and (not self.triggers or _compared(trigger) in self.triggers)
            and (not self.workflows or _compared(workflow) in self.workflows)
        )


@record(frozen=True)
class Config:
    """One settings file. Its paths are from its own `folder`."""

    folder: Path = Path()
    platform: str = ""
    excluded: PathTest | None = None
    ignores: tuple[Ignore, ...] = ()

    def excludes(self, file: Path) -> bool:
        return bool(self.excluded and any(map(self.excluded, self._inside([file]))))

    def ignored(self, files: Iterable[Path], workflow: str, trigger: str) -> set[str]:
        """The codes not to report for a trigger in which these files have a part."""
        paths = self._inside(files)
        fitting = (each for each in self.ignores if each.fits(paths, workflow, trigger))
        return {code for each in fitting for code in each.codes}

    def _inside(self, files: Iterable[Path]) -> list[str]:
        top = self.folder
        return [each.relative_to(top).as_posix() for each in files if each.is_relative_to(top)]


class Configs:
    """The settings of each folder: the nearest file, in it or above it, within its repository."""

    def __init__(self) -> None:
        self._known: dict[Path, Config] = {}

    def of(self, folder: Path) -> Config:
        """Raises Refusal if that file cannot be read, or holds what we do not know."""
        passed = []
        for each in chain([folder], folder.parents):
            if each not in self._known and os.path.isfile(each / NAME):  # noqa: PTH113
                self._known[each] = _read(each / NAME)
            passed.append(each)
            if each in self._known or os.path.exists(each / ".git"):  # noqa: PTH110
                break
        config = self._known.get(passed[-1], Config())
        self._known |= dict.fromkeys(passed, config)
        return config


def known_codes(codes: Iterable[str]) -> frozenset[str]:
    """Findings' codes as people list them. Raises ValueError for one that there is not."""
    listed = ",".join(codes).lower().replace(",", " ").split()
    return frozenset(_one_of(FINDINGS, code, "finding's code") for code in listed)


def _read(file: Path) -> Config:
    import tomllib

    try:
        with file.open("rb") as stream:
            text = decode(stream.read(LARGEST_FILE)).text.removeprefix("\ufeff")
        table = _with_keys(tomllib.loads(text), _KEYS, "setting")
        platform = str(table.get("platform", "")).lower()
        return Config(
            file.parent,
            platform and _one_of(PLACES, platform, "platform"),
            _path_test(table, "exclude"),
            tuple(map(_ignore, _as_list(table.get("ignore", [])))),
        )
    except OSError as error:
        raise Refusal(f"{file}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{file}: {error}") from None


def _ignore(entry: object) -> Ignore:
    if not isinstance(entry, dict):
        return Ignore(known_codes(_texts({"ignore": entry}, "ignore")))
    table = _with_keys(entry, _IGNORE_KEYS, "key of an ignore")
    if not table.keys() - {"reason"} or [] in table.values() or "" in table.values():
        raise ValueError("An ignore needs a code, a path, a trigger or a workflow, and none empty.")
    triggers, workflows = (
        frozenset(map(_compared, _texts(table, key))) for key in ("trigger", "workflow")
    )
    codes = known_codes(_texts(table, "code")) if "code" in table else frozenset(FINDINGS)
    return Ignore(codes, _path_test(table, "path"), triggers, workflows)


def _compared(name: str) -> str:
    """A name without its letter case, and with its accents in one of Unicode's two spellings."""
    return normalize("NFC", name).casefold()


def _path_test(table: Mapping[str, Any], key: str) -> PathTest | None:
    if not (patterns := _texts(table, key)):
        return None
    from pathspec import GitIgnoreSpec

    # People on Windows write backslashes, and many begin with "./".
    spelt = (each.replace("\\", "/") for each in patterns)
    lines = [each[1:] if each.startswith("./") else each for each in spelt]
    return GitIgnoreSpec.from_lines(lines).match_file


def _texts(table: Mapping[str, Any], key: str) -> list[str]:
    values = _as_list(table.get(key, []))
    if not all(isinstance(each, str) for each in values):
        raise ValueError(f"{key} is {shown(table[key])}. Give text in quotes, or a list of it.")
    return values


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _with_keys(table: dict[str, Any], keys: Iterable[str], what: str) -> dict[str, Any]:
    return {_one_of(keys, key, what): value for key, value in table.items()}


def _one_of(names: Iterable[str], name: str, what: str) -> str:
    if name in (known := list(names)):
        return name
    near = nearest(name, known)
    advice = f"Did you mean {near}?" if near else f"Use {listing(known, 'or')}."
    raise ValueError(f"{shown(name)} is no {what}. {advice}")
