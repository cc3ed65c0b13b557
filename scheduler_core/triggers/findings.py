"""What we say about a trigger: findings, and the fixes that they offer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field as attribute
from dataclasses import replace
from functools import cached_property
from typing import Literal

from scheduler_core.azure_json import Json
from scheduler_core.records import record

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
UNFINISHED = "unfinished-check"  # The code that stands for the checks that could not finish.
# The errors that the parser raises. Every other code is declared on its check, in `checks/`.
ParserError = Literal[
    "bad-frequency",
    "bad-interval",
    "bad-start-time",
    "unknown-zone",
    "bad-schedule",
    "unknown-key",
    "bad-condition",
    "bad-setting",
    "never-runs",
]


@record(frozen=True)
class Fix:
    """A corrected trigger, as JSON, and the label of the button that applies it."""

    label: str
    trigger: Json
    certain: bool = False  # It leaves no doubt of what was meant, so `lint --fix` applies it.
    actions: Json | None = None  # All the workflow's actions, if it changes them too.
    name: str = ""  # The trigger's new name, if it renames it.


Fixes = Callable[[], Iterable[Fix]]


@record(frozen=True)
class Finding:
    """Something wrong or risky in a trigger, under a code that stays the same in every release.

    `candidates`, `recheck` and `errors_beside` serve `fix`: the fixes to try, a function that
    checks a fixed trigger again, and the codes of the errors that it had before any fix.
    """

    code: str
    severity: Severity
    message: str
    field: str = ""  # The key that it is about, as Azure spells it.
    candidates: Fixes = attribute(default=tuple, repr=False, compare=False)
    recheck: Callable[[Fix], Sequence["Finding"]] = attribute(
        default=lambda _: (), repr=False, compare=False
    )
    errors_beside: tuple[str, ...] = attribute(default=(), repr=False, compare=False)
    # The sentence that `message` begins with. Empty stands for all of it.
    headline: str = attribute(default="", repr=False, compare=False)
    # Findings with the same cause have the same fix, and `merged` shows them as one.
    cause: str = attribute(default="", repr=False, compare=False)
    also: tuple[str, ...] = attribute(default=(), repr=False, compare=False)  # Codes merged in.

    @cached_property
    def fix(self) -> Fix | None:
        """The first candidate that removes this finding and brings no new error.

        Most findings are only counted or listed, so it is worked out when it is first read.
        """
        for fix in self.candidates():
            left = self.recheck(fix)
            if any(finding.code in (self.code, UNFINISHED) for finding in left):
                continue
            new = [f for f in left if f.severity == "error" and f.code not in self.errors_beside]
            if not new:
                return fix
            # Mending one error can uncover the next: "Etc/UTC" becomes UTC, whose start needs a Z.
            if len(new) == 1 and self.errors_beside and (then := self._after(new[0])):
                label = f"{fix.label}; {then.label[0].lower()}{then.label[1:]}"
                return Fix(label, then.trigger, fix.certain and then.certain)
        return None

    def with_other_codes(self) -> str:
        """The message, ending with the codes of any findings that are merged into it."""
        return self.message + (f" (also {', '.join(self.also)})" if self.also else "")

    def _after(self, uncovered: "Finding") -> Fix | None:
        """A fix for an error that showed only once this one was mended."""
        known = set(self.errors_beside) - {self.code}
        for fix in uncovered.candidates():
            if all(f.severity != "error" or f.code in known for f in self.recheck(fix)):
                return fix
        return None


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One trigger's findings as people are shown them, with those of one cause made into one.

    Args:
        findings: The findings, gravest first.

    Returns:
        The first finding of each cause, with the others' headlines added to its message and their
        codes in `also`.
    """
    by_cause: dict[str | int, list[Finding]] = {}
    for position, finding in enumerate(findings):
        by_cause.setdefault(finding.cause or position, []).append(finding)
    return [
        replace(
            first,
            message=" ".join(each.headline for each in (first, *rest)),
            also=tuple(each.code for each in rest),
        )
        if rest
        else first
        for first, *rest in by_cause.values()
    ]


class InvalidTrigger(ValueError):
    """A trigger has errors or unresolved expressions, which `findings` lists."""

    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__(" ".join(finding.message for finding in findings))
        self.findings = list(findings)
