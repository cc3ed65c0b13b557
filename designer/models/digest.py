"""A stored summary of each workflow (its words, zones and findings), for lists and the overview.

It records the version, the engine and the dates that it holds for, and is renewed outside those.
"""

import json
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Self

from anyascii import anyascii
from django.db import models

import scheduler_core
from designer.models.content import Content
from scheduler_core.conditions.search.budget import (
    STEPS_A_REQUEST,
    STEPS_A_WORKFLOW,
    current_budget,
    turn,
)
from scheduler_core.times.instants import WEEK, to_datetime, to_instant
from scheduler_core.workflows.brief import Brief, shown_codes
from scheduler_core.workflows.outline import Outline, outline


class Digest(models.Model):
    workflow = models.OneToOneField(
        "Workflow", models.CASCADE, primary_key=True, related_name="digest"
    )
    version = models.PositiveIntegerField()
    rules = models.CharField(max_length=16)  # The engine_checksum() that it was made with.
    # Findings depend on the date. These held from `since` until just before `until`.
    since = models.DateTimeField()
    until = models.DateTimeField()
    findings = models.TextField()  # |warning:dst-window|note:drift|
    zones = models.TextField()  # |Central Standard Time|
    words = models.TextField()
    briefs = models.TextField(default="")  # For the overview: a JSON list of Briefs, or nothing.

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.words


class Recalled(NamedTuple):
    """What an up-to-date digest says of its workflow."""

    codes: frozenset[str]  # Of all its findings.
    briefs: list[Brief] | None  # None where the digest cannot vouch for them.

    @classmethod
    def read(cls, findings: str, briefs: str) -> Self:
        """From the digest's columns of these names."""
        return cls(
            _bare_codes(findings), [*map(Brief._make, json.loads(briefs))] if briefs else None
        )


@lru_cache(maxsize=256)
def _bare_codes(findings: str) -> frozenset[str]:
    return frozenset(each.partition(":")[2] for each in members([findings]))


def store_digests(digests: Iterable[Digest]) -> None:
    """Save the digests in one query, each in place of its workflow's last."""
    Digest.objects.bulk_create(
        digests,
        update_conflicts=True,
        unique_fields=["workflow"],
        update_fields=[
            "version",
            "rules",
            "since",
            "until",
            "findings",
            "zones",
            "words",
            "briefs",
        ],
    )


def searchable(text: str) -> str:
    """The text without case or accents, which SQLite and PostgreSQL compare differently."""
    return anyascii(text).replace("\x00", "").lower()


def members(joined: Iterable[str]) -> list[str]:
    """The distinct items, sorted, in several stored values of `findings` or `zones`."""
    return sorted({member for text in joined for member in text.split("|") if member})


@cache
def engine_checksum() -> str:
    """A checksum of the core's source and tzdata's version, so an upgrade renews every digest."""
    checksum = sha256(version("tzdata").encode())
    for module in sorted(Path(scheduler_core.__file__).parent.rglob("*.py")):
        checksum.update(module.read_bytes())
    return checksum.hexdigest()[:16]


def digest_of(
    content: Content, pk: int, number: int, now: datetime, steps: float = STEPS_A_WORKFLOW
) -> Digest:
    """The unsaved digest of `content`, which is version `number` of the workflow `pk`.

    It adds `steps` to the request's budget. If that is short and cuts the checks, the digest is
    out of date at once, so that it is made again when there is more to spend.
    """
    with turn(steps) as budget:
        is_short = budget.left < STEPS_A_REQUEST
        outlines = outline(content.hosted, now)
        is_stale = is_short and budget.is_cut
        until, later = (now, []) if is_stale else _same_until(content, outlines, now)
    zones = [each.trigger.zone for each in outlines if each.trigger]
    words = [content.name, content.description, content.tags, content.app]
    if resource := content.resource:
        words += [resource.group, *resource.tag_list]
    words += [f"{each.name} {each.sentence}" for each in outlines]
    words += [f"{zone.id} {zone.name}" for zone in zones]
    return Digest(
        workflow_id=pk,
        version=number,
        rules=engine_checksum(),
        since=now,
        until=until,
        findings=_findings(outlines),
        zones=_joined(zone.id for zone in zones),
        words=searchable("\n".join(words)),
        briefs="" if budget.is_cut else _stored(outlines, later),
    )


def _same_until(
    content: Content, outlines: list[Outline], now: datetime
) -> tuple[datetime, list[Outline]]:
    """The moment until which the findings stay as they are at `now`, and any outlines just before.

    Between a trigger's own turning points, a finding does not both come and go within a week.
    So findings that are the same at both ends of such a stretch are the same throughout.
    """
    first = to_instant(now)
    turns = [first + WEEK]
    for trigger in filter(None, (each.trigger for each in outlines)):
        if trigger.start:
            turns += [trigger.start.instant, trigger.start.instant + 1]
    length = min(turn for turn in turns if turn > first) - first
    while length > 1 and not current_budget().is_cut:
        later = outline(content.hosted, to_datetime(first + length - 1))
        if _codes(later) == _codes(outlines):
            return to_datetime(first + length), later
        length //= 2
    return to_datetime(first + length), []


def _stored(outlines: list[Outline], later: list[Outline]) -> str:
    briefs = [Brief.of(each, then) for each, then in zip_longest(outlines, later)]
    return json.dumps(briefs, separators=(",", ":"))


def _codes(outlines: list[Outline]) -> object:
    """All that a digest holds of the findings."""
    return _findings(outlines), [shown_codes(each) for each in outlines]


def _findings(outlines: list[Outline]) -> str:
    return _joined(f"{one.severity}:{one.code}" for each in outlines for one in each.findings)


def _joined(parts: Iterable[str]) -> str:
    return "|".join(["", *sorted(set(parts)), ""])
