"""`lint`: the findings of every trigger in some files, as a compiler would report them."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from designer.commands.base import PATH_HELP, FileCommand, midnight_of, place
from designer.commands.config import Configs, known_codes
from designer.commands.inputs import STANDARD_INPUT, Input, read_inputs
from designer.commands.refusal import Refusal
from designer.commands.reports import deployed, marks, message_of
from designer.commands.tally import Tally
from scheduler_core.checks.catalogue import FINDINGS
from scheduler_core.files import FoundTrigger, FoundWorkflow
from scheduler_core.triggers.findings import SEVERITIES, Finding, merged
from scheduler_core.workflows.report import Deployed, FindingReport

Checked = tuple[FoundWorkflow, FoundTrigger, list[Finding]]


class Command(FileCommand):
    name = "lint"
    details = "Exits 0 if clean, 1 on findings, and 2 if a file cannot be read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help=PATH_HELP)
        super().add_arguments(parser)
        parser.add_argument(
            "--base", metavar="REF", help="report only what is new since this git commit"
        )
        parser.add_argument(
            "--ignore",
            action="append",
            default=[],
            metavar="CODE",
            help="a finding not to report or fix; repeat it, or separate codes with commas",
        )
        parser.add_argument(
            "--skip-unrelated",
            action="store_true",
            help="only count a named file that is broken and holds no workflow, as in a folder",
        )
        parser.add_argument(
            "--fail-on",
            choices=SEVERITIES,
            default="warning",
            help="the mildest severity that gives exit code 1 (default: warning)",
        )
        parser.add_argument("--format", choices=("text", "json", "sarif"), default="text")
        parser.add_argument(
            "--fix", action="store_true", help="apply the fixes that leave no doubt, in place"
        )

    def run(self, options: dict[str, Any]) -> None:
        if options["fix"] and STANDARD_INPUT in options["paths"]:
            raise Refusal("--fix changes files, so it cannot take -.")
        try:
            self.ignored = known_codes(options["ignore"])
        except ValueError as error:
            raise Refusal(f"--ignore: {error}") from None
        self.now = options["now"] or midnight_of(self.now)
        self.base: str | None = options["base"]
        self.is_for_people = options["format"] == "text"  # Programs get each code by itself.
        self.tally = Tally()
        reports: list[FindingReport] = []
        paths = self._not_excluded(options["paths"])
        for read in read_inputs(paths, self.parameter_files, self.platform):
            source = read.without_unrelated() if options["skip_unrelated"] else read
            self.report_unread(source)
            self.tally.add(source)
            reports += self._reports(self._fixed(source) if options["fix"] else source)

        failing = SEVERITIES[: SEVERITIES.index(options["fail_on"]) + 1]
        self.status = self.status or int(any(report.severity in failing for report in reports))
        if options["format"] == "json":  # This alone has an entry for each environment.
            self.say_json([report.to_json() for report in reports])
            return
        reports = _once_each(reports)
        if options["format"] == "sarif":
            from designer.commands.sarif import sarif_log

            self.say_json(sarif_log(reports, self.tally.unread + self.tally.empty_folders))
        else:
            for each in reports:
                where = place(each.file, each.member, each.line)
                self.say(f"{where}: {each.severity}: {each.code}: {each.message}")
            self.stdout.flush()
            self.remark(self.tally.summary(reports, is_new=self.base is not None))

    def _not_excluded(self, paths: list[str]) -> list[str]:
        """A hook names every file that has changed, so the settings outrank a name."""
        configs = Configs()
        files = {path: Path(path).resolve() for path in paths if Path(path).is_file()}
        excluded = {path for path, file in files.items() if configs.of(file.parent).excludes(file)}
        self.tally.excluded += len(excluded)
        return [path for path in paths if path not in excluded]

    def _checked(self, source: Input) -> list[Checked]:
        """Each trigger with its findings, but for those that are ignored."""
        checked = []
        for workflow in source.workflows:
            for found, outline in workflow.outlines(workflow.triggers, self.now):
                ignored = self._ignored(source, workflow, found)
                checked.append(
                    (workflow, found, [f for f in outline.findings if f.code not in ignored])
                )
        return checked

    def _ignored(
        self, source: Input, workflow: FoundWorkflow, found: FoundTrigger
    ) -> Collection[str]:
        return self.ignored | source.ignored(workflow, found)

    def _only_new(self, source: Input, checked: list[Checked], ref: str) -> list[Checked]:
        from designer.commands.earlier_commit import baseline_of

        with baseline_of(source, ref, self.now) as baseline:
            return [
                (at, found, baseline.new_among(at, found, all_of)) for at, found, all_of in checked
            ]

    def _reports(self, source: Input) -> Iterator[FindingReport]:
        checked = self._checked(source)
        if self.base is not None:
            everything, checked = _count(checked), self._only_new(source, checked, self.base)
            self.tally.older += everything - _count(checked)
        for workflow, found, findings in checked:
            for finding in merged(findings) if self.is_for_people else findings:
                how = deployed(source, workflow, found)
                location = source.location(workflow.place_of(found, finding.field))
                written_in = source.shown(found.file)
                yield FindingReport(
                    *location,
                    name=found.name,
                    pointer=found.pointer,
                    code=finding.code,
                    severity=finding.severity,
                    message=message_of(finding, how),
                    trigger_file="" if written_in == location.file else written_in,
                    deployed=how,
                    identity=_identity(workflow, found, finding),
                )

    def _fixed(self, source: Input) -> Input:
        from designer.commands.writing import write_file
        from scheduler_core.files.edits.autofix import Fixes

        old: dict[int, set[str]] = {}
        if self.base is not None:
            for _, found, new in self._only_new(source, self._checked(source), self.base):
                old[id(found)] = set(FINDINGS).difference(each.code for each in new)
        fixes = Fixes.of(
            source.workflows,
            self.now,
            lambda workflow, found: old.get(id(found)) or self._ignored(source, workflow, found),
        )
        written = set()
        for path, data in fixes.files.items():
            try:
                write_file(source.shown(path), data)
                written.add(path)
            except OSError as error:
                self.fail(f"{source.shown(path)}: error: The file is unchanged. {error.strerror}.")
        for path, refusal in fixes.refusals.items():
            self.fail(f"{source.shown(path)}: error: The file is unchanged. {refusal}")
        lines = []
        for step in fixes.steps:
            where = place(*source.location(step.place))
            if step.held:
                advice = f"{step.held} Change this line by hand: {step.label}."
                lines.append(f"{where}: not fixed: {step.code}: {advice}")
            elif step.place.file.address.file in written:
                lines.append(f"{where}: fixed: {step.code}: {step.label}.")
        for line in dict.fromkeys(lines):
            self.remark(line)
        return Input.of(source.tree, self.platform) if written and source.tree else source


def _once_each(reports: list[FindingReport]) -> list[FindingReport]:
    """One report for a finding that several environments share, which its message names."""
    shared: dict[FindingReport, list[Deployed]] = {}
    for each in reports:
        shared.setdefault(replace(each, deployed=Deployed()), []).append(each.deployed)
    # A loop's rounds and a module's calls have one line and message, and differ only in name.
    alike = Counter((each.file, each.member, each.line, each.message) for each in shared)
    results = []
    for each, row in shared.items():
        is_ambiguous = alike[each.file, each.member, each.line, each.message] > 1
        _file, _member, own_name, *_ = each.identity
        workflow = row[0].workflow or own_name
        name = f" In {workflow}." if is_ambiguous and workflow else ""
        results.append(replace(each, message=each.message + name + marks(row)))
    return results


def _count(checked: list[Checked]) -> int:
    """The findings as the text would show them, where environments that agree share a line."""
    return len(
        {
            (
                at.place_of(found, each.field).line,
                found.file,
                found.member,
                found.name,
                each.message,
            )
            for at, found, findings in checked
            for each in merged(findings)
        }
    )


def _identity(workflow: FoundWorkflow, found: FoundTrigger, finding: Finding) -> tuple[str, ...]:
    """What tells a finding from all others, and stays as it is when lines move or days pass."""
    name = workflow.name if workflow.is_named else workflow.deployment.block
    return found.file, found.member, name, found.name, finding.code
