"""What is reported about the triggers in a file, as plain data.

The field names and their order are the documented JSON of `lint` and `preview`.
"""

from dataclasses import field, replace
from typing import NamedTuple

from scheduler_core.azure_json import Json
from scheduler_core.records import record
from scheduler_core.times.instants import iso
from scheduler_core.triggers.findings import Severity
from scheduler_core.triggers.search_results import Upcoming
from scheduler_core.workflows.outline import Outline


class Location(NamedTuple):
    """A line of a file, as the user would name it."""

    file: str
    member: str  # The file within a zip, or empty.
    line: int

    def to_json(self) -> Json:
        return {key: value for key, value in self._asdict().items() if value}


class SourceReport(NamedTuple):
    """The line that gives a field its value or, if it is `unknown` for this reason, asks for it."""

    field: str
    location: Location
    unknown: str


@record(frozen=True)
class Deployed:
    """How one environment deploys a trigger.

    Attributes:
        workflow: The workflow's name, where the trigger's place does not tell which it is.
        environment: The file that gives the values, or "".
        is_switched_off: Whether a condition or an empty loop leaves it out.
        sources: For each value that is not written in the trigger itself.
    """

    workflow: str = ""
    environment: str = ""
    is_switched_off: bool = False
    sources: tuple[SourceReport, ...] = ()

    def to_json(self) -> Json:
        """The fields that it adds to a report. Those with nothing to say are left out."""
        fields = {
            "workflow": self.workflow,
            "environment": self.environment,
            "switched_off": self.is_switched_off,
            "sources": [
                {"field": field, **location.to_json(), **({"unknown": unknown} if unknown else {})}
                for field, location, unknown in self.sources
            ],
        }
        return {key: value for key, value in fields.items() if value}


@record(frozen=True)
class FindingReport:
    """A finding, and the line to change. That is in the trigger's file, unless a value is not."""

    file: str
    member: str  # The file within a zip, or empty.
    line: int
    name: str  # The trigger's.
    pointer: str
    code: str
    severity: Severity
    message: str
    trigger_file: str = ""  # Where the trigger is written, if that is not `file`.
    deployed: Deployed = Deployed()
    identity: tuple[str, ...] = field(default=(), compare=False)  # The same from day to day.

    def to_json(self) -> Json:
        fields = dict(vars(self))
        del fields["deployed"], fields["identity"]
        if not self.trigger_file:
            del fields["trigger_file"]
        return fields | replace(self.deployed, sources=()).to_json()


def trigger_report(
    outline: Outline, upcoming: Upcoming, file: str, member: str, pointer: str
) -> Json:
    """Describe one trigger for a program to read.

    Args:
        outline: The trigger, parsed and checked.
        upcoming: The runs to list.
        file: The path of the file that holds it.
        member: The file within a zip, or empty.
        pointer: The trigger's JSON pointer in that file.

    Returns:
        JSON with its place, sentence, runs and findings. It has "searched_until" only where the
        search for runs stopped at its bound, and "estimated" only where a live trigger's times are.
    """
    bound = upcoming.searched_until
    return {
        "file": file,
        **({"member": member} if member else {}),
        "name": outline.name,
        "pointer": pointer,
        "summary": outline.sentence,
        "runs": [{"at": iso(run.at)} for run in upcoming.runs],
        **({"estimated": True} if outline.trigger and outline.trigger.is_estimated else {}),
        **({"searched_until": iso(bound)} if bound else {}),
        "findings": [
            {"code": finding.code, "severity": finding.severity, "message": finding.message}
            for finding in outline.findings
        ],
    }
