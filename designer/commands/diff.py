"""`diff`: how schedules differ between two versions, or between the source and what is deployed."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from typing import Any

from designer.commands.base import PATH_HELP, FileCommand, midnight_of, place
from designer.commands.diff_formats import DRIFT, DRIFT_REVERSED, EDIT, markdown, text
from designer.commands.diff_reports import ChangeReport, report_of
from designer.commands.earlier_commit import base_of
from designer.commands.inputs import STANDARD_INPUT, Input, read_inputs
from designer.commands.refusal import Refusal
from scheduler_core.files import Contents, FoundWorkflow
from scheduler_core.files.comparing.changes import Change, compare
from scheduler_core.files.comparing.drift import find_drift, is_listing
from scheduler_core.files.comparing.versions import Pair, Placed, pair_versions
from scheduler_core.wording import listing, shown


class Command(FileCommand):
    name = "diff"
    details = "If one side is a listing from Azure, it says what has drifted from the source."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", metavar="OLD", help=PATH_HELP)
        parser.add_argument(
            "new", metavar="NEW", nargs="?", help="the same, unless --base is given"
        )
        parser.add_argument("--base", metavar="REF", help="compare one path with this git commit")
        super().add_arguments(parser)
        parser.add_argument("--format", choices=("text", "markdown", "json"), default="text")
        parser.add_argument("--exit-code", action="store_true", help="exit 1 if anything differs")

    def run(self, options: dict[str, Any]) -> None:
        old, new, ref = options["old"], options["new"], options["base"]
        if (new is None) == (ref is None):
            raise Refusal("Give two paths, OLD and NEW, or one path and --base REF.")
        if old == new == STANDARD_INPUT:
            raise Refusal("Only one of the paths can be -.")
        self.now = midnight_of(self.now)
        self.wording, self.notes = EDIT, list[str]()
        reports = self._since(old, ref) if new is None else self._between(old, new)
        if options["format"] == "json":
            self.say_json([each.to_json() for each in reports])
            for note in self.notes:
                self.remark(f"note: {note}")
        elif options["format"] == "markdown":
            if isinstance(self.stdout, TextIOWrapper):
                self.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
            for line in markdown(reports, self.wording, self.notes, is_whole=not self.status):
                self.say(line)
        else:
            for line in text(reports, self.wording, self.notes, is_whole=not self.status):
                self.say(line)
        self.status = self.status or int(options["exit_code"] and bool(reports))

    def _since(self, path: str, ref: str) -> list[ChangeReport]:
        new = self._read(path)
        with base_of(new, ref) as base:
            old = base.source
            pairs = pair_versions(base.placed, list(map(Placed, new.workflows)))
            pairs = [each for each in pairs if each.new or (each.old and base.had(each.old))]
            if pairs and not os.path.exists(path):  # noqa: PTH110
                new = new.with_contents(Contents())  # The path itself is what was deleted.
            self.report_unread(new, expects_workflows=not pairs)
            for each in old.contents.problems:
                if base.was_given(each.file):
                    where = place(old.shown(each.file), each.member)
                    self.notes.append(f"{where} could not be read as it was then. {each.problem}")
            return self._reports(self._changes(pairs), old, new)

    def _between(self, *paths: str) -> list[ChangeReport]:
        old, new = map(self._side, paths)
        is_live = [is_listing(each.workflows) for each in (old, new)]
        for each in (old, new):
            self.report_unread(each, expects_workflows=not (old.workflows or new.workflows))
        if is_live == [False, True]:
            self.wording = DRIFT
            return self._reports(self._drift(old, new), old, new)
        if is_live == [True, False]:
            self.wording = DRIFT_REVERSED
            turned = (Change(each.new, each.old) for each in self._drift(new, old))
            return self._reports(turned, old, new)
        if not (old.workflows or new.workflows or self.status):
            raise Refusal("Neither path holds a workflow.")
        pairs = pair_versions(_placed(old), _placed(new))
        if len(old.workflows) == len(new.workflows) == 1:
            pairs = [Pair(old.workflows[0], new.workflows[0])]
        return self._reports(self._changes(pairs), old, new)

    def _read(self, path: str) -> Input:
        [source] = read_inputs([path], self.parameter_files, self.platform)
        return source

    def _side(self, path: str) -> Input:
        """A listing has its values already, so --parameters is for the other side."""
        side = self._read(path)
        return side.without_parameter_problems() if is_listing(side.workflows) else side

    def _changes(self, pairs: Iterable[Pair]) -> Iterator[Change]:
        return (change for pair in pairs for change in compare(pair, self.now))

    def _drift(self, source: Input, live: Input) -> list[Change]:
        own = [each for each in source.workflows if not _is_in(live, source, each)]
        if not own and not self.status:
            raise Refusal("The source holds no workflow to compare with the listing.")
        drift = find_drift(own, live.workflows, self.now)
        if unlisted := dict.fromkeys(source.environment(each) for each in drift.unlisted):
            files = listing(each or "the defaults" for each in unlisted)
            self.notes.append(f"Nothing in the listing is of {files}, which was not compared.")
        self.notes += (
            f"Nothing says which environment {shown(deployed.name)} is of. It was compared with "
            f"the closest, {source.environment(used) or source.shown(used.file)}. "
            "Choose one with --parameters."
            for deployed, used in drift.in_doubt
        )
        self.notes += dict.fromkeys(
            f"In {shown(each.latest.workflow.name)}, the source leaves "
            f"{listing(each.old.borrowed)} to the deployment, so that was not compared."
            for each in drift.changes
            if each.old and each.old.borrowed
        )
        return drift.changes

    def _reports(self, changes: Iterable[Change], old: Input, new: Input) -> list[ChangeReport]:
        reports = []
        for each in changes:
            source = new if each.new else old
            if self.wording is DRIFT and each.old:
                source = old
            # A trigger in a file that was not read is not known to be gone, or to be new.
            other = old if each.new else new
            if each.matters and ((each.old and each.new) or not self._may_hide(other, each)):
                version = each.old if source is old and each.old else each.latest
                reports.append(report_of(each, version, source, is_edit=self.wording is not DRIFT))
        return reports

    def _may_hide(self, other: Input, change: Change) -> bool:
        paths = change.latest.workflow.files
        problems = other.contents.problems if self.status else ()
        return any(each.file in paths or not other.workflows for each in problems)


def _is_in(live: Input, source: Input, workflow: FoundWorkflow) -> bool:
    """Whether a workflow of the source is only the listing, saved in the source's folder."""
    if not (live.tree and source.tree):
        return False
    file = source.tree.top / workflow.file
    return any(file.is_relative_to(live.tree.top / each) for each in live.tree.chosen)


def _placed(source: Input) -> list[Placed]:
    """Paths are compared from the file or folder that was given."""
    given = source.tree.chosen[0] if source.tree else ""
    return [
        Placed(each, lambda path: path.removeprefix(given).lstrip("/")) for each in source.workflows
    ]
