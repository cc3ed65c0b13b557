"""The line with which `lint` ends: what it found, and all that it left out."""

from collections import Counter
from dataclasses import field

from designer.commands.inputs import Input
from scheduler_core.files import UnreadableFile
from scheduler_core.files.found.across_environments import rows
from scheduler_core.files.raw.paths import EXTENSIONS
from scheduler_core.files.raw.tree import is_within
from scheduler_core.records import record
from scheduler_core.triggers.findings import SEVERITIES
from scheduler_core.wording import listing, plural
from scheduler_core.workflows.report import FindingReport


@record
class Tally:
    """What was read, and what was left out of the report."""

    unread: list[tuple[str, UnreadableFile]] = field(default_factory=list)
    empty_folders: list[tuple[str, UnreadableFile]] = field(default_factory=list)
    triggers: int = 0
    unknown: int = 0
    unrelated: int = 0
    excluded: int = 0
    older: int = 0

    def add(self, source: Input) -> None:
        self.unread += [(source.shown(each.file), each) for each in source.unread]
        self.empty_folders += [(source.shown(each.file), each) for each in source.empty_folders]
        self.triggers += sum(len(row[0].timed_triggers) for row in rows(source.workflows))
        self.unknown += len(source.contents.remarks)
        self.unrelated += source.contents.passed_over
        if tree := source.tree:
            given = (
                path for path in tree.excluded if any(is_within(path, f) for f in tree.folders)
            )
            self.excluded += sum(path.lower().endswith(EXTENSIONS) for path in given)

    def summary(self, reports: list[FindingReport], *, is_new: bool) -> str:
        counts, new = Counter(report.severity for report in reports), "new " if is_new else ""
        found = listing(plural(counts[each], new + each) for each in SEVERITIES if counts[each])
        unread = len({(path, each.member) for path, each in self.unread})
        left_out = (
            (unread, f"Could not read {plural(unread, 'file')}."),
            (self.unknown, f"Left {plural(self.unknown, 'part')} that only a deployment can tell."),
            (self.older, f"Left out {plural(self.older, 'older finding')}."),
            (self.unrelated, f"Passed over {plural(self.unrelated, 'unrelated file')}."),
            (self.excluded, f"Excluded {plural(self.excluded, 'file')}."),
        )
        lead = f"{found or f'No {new}findings'} in {plural(self.triggers, 'scheduled trigger')}."
        return " ".join([lead, *(sentence for count, sentence in left_out if count)])
