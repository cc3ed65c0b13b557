"""What Azure itself knows a workflow by, which stays the same when its file or its name changes."""

from contextlib import suppress
from datetime import datetime
from functools import cached_property

from scheduler_core import lazy
from scheduler_core.files.raw.paths import GUID
from scheduler_core.files.values.model import Value
from scheduler_core.records import record
from scheduler_core.times.instants import to_datetime, to_instant
from scheduler_core.times.reading import read_time
from scheduler_core.times.zones import UTC_ZONE
from scheduler_core.triggers.hosting import Hosting
from scheduler_core.triggers.live import Live, LiveTriggers, live_key
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.resource import Resource

RESOURCE_ID = lazy.pattern(r"(?i)/subscriptions/[\w-]+/resourceGroups/[ -~\w]+/workflows/[\w().-]+")
_FLOW_ID = lazy.pattern(rf"(?i)(?:.*/flows/)?\{{?({GUID})\}}?")
# A solution has Workflows/NAME-ID.json, and a package has flows/ID/definition.json.
_AMONG_FLOWS = lazy.pattern(rf"(?i)(?:^|[/\\])(?:workflows[/\\][^/\\]*-|flows[/\\]){GUID}")
_FLOW_PATH = lazy.pattern(rf"(?i)({GUID})(?: ?\(\d+\))?(?:[/\\]definition)?\.json$")
_POWERSHELL_DATE = lazy.pattern(r"/Date\((\d{12,13})\)/")  # As Windows PowerShell writes JSON.


@record(frozen=True)
class Identity:
    """Which deployed workflow a file describes. Source code seldom says, and listings do.

    Attributes:
        id: A logic app's resource id, a flow's GUID in lower case, or "". Case does not matter.
        changed_at: When it was last changed in Azure, if the file says.
    """

    id: str = ""
    changed_at: datetime | None = None

    @property
    def is_live(self) -> bool:
        """Whether it was read from Azure. A flow's source has its GUID too, but no such time."""
        return bool(self.group or (self.id and self.changed_at))

    @property
    def subscription(self) -> str:
        """A logic app's subscription id, or ""."""
        return "".join(self.id.split("/")[2:3])

    @property
    def group(self) -> str:
        """A logic app's resource group, or ""."""
        return "".join(self.id.split("/")[4:5])

    def resource(self, hosting: Hosting) -> Resource | None:
        """What there is to show of it, if it is live."""
        state = {True: "Enabled", False: "Disabled", None: ""}[hosting.is_enabled]
        shown = Resource(self.id, self.group, hosting.tags, state, self.changed_at)
        return shown if self.is_live else None

    def live(self, definition: Definition) -> LiveTriggers:
        """What this says of the definition's triggers, which are as its file has them."""
        if not self.is_live:
            return {}
        estimate = Live(to_instant(self.changed_at) if self.changed_at else None)
        return {live_key(*named): estimate for named in definition.scheduled_triggers.items()}


@record(frozen=True)
class Listing:
    """The logic apps that one file lists.

    Attributes:
        ids: Their resource ids, in lower case.
        is_whole: False if the file says that it has more pages.
    """

    ids: frozenset[str]
    is_whole: bool

    def would_list(self, resource_id: str) -> bool:
        """Whether a logic app with this id would be in it, if it were deployed.

        A file does not say what was asked for. Azure lists a resource group or a subscription, so
        we take several groups to stand for their subscription, and one group for itself.
        """
        asked = Identity(resource_id.lower())
        groups = self._groups.get(asked.subscription, set())
        is_consumption = "/microsoft.logic/" in asked.id
        return self.is_whole and is_consumption and (asked.group in groups or len(groups) > 1)

    @cached_property
    def _groups(self) -> dict[str, set[str]]:
        groups: dict[str, set[str]] = {}
        for each in (Identity(each) for each in self.ids if "/microsoft.logic/" in each):
            groups.setdefault(each.subscription, set()).add(each.group)
        return groups


def read_identity(
    wrapper: Value | None, resource: Value | None, path: str, *, is_flow: bool
) -> Identity:
    """Read a workflow's identity from the JSON around it, or else from its file's path.

    Args:
        wrapper: The object that has the definition under "definition", or None.
        resource: The object that has the wrapper under "properties", or None.
        path: The file's path, within its zip if it is in one.
        is_flow: Whether its JSON shows it to be a flow. Other files have GUIDs in their names too.
    """
    holder = resource or wrapper
    stated = [str(holder and holder.scalar(key)) for key in ("id", "workflowid", "name")]
    changed = wrapper and (wrapper.scalar("changedTime") or wrapper.scalar("lastModifiedTime"))
    changed_at = _instant(changed) if changed else None
    if RESOURCE_ID.fullmatch(stated[0]):
        return Identity(stated[0], changed_at)
    is_flow = is_flow or any(map(_AMONG_FLOWS.search, (path, stated[0])))
    guids = (*map(_FLOW_ID.fullmatch, stated), _FLOW_PATH.search(path)) if is_flow else ()
    return Identity(next((found[1].lower() for found in guids if found), ""), changed_at)


def _instant(text: object) -> datetime | None:
    with suppress(ValueError):
        since_1970 = _POWERSHELL_DATE.fullmatch(str(text))
        instant = int(since_1970[1]) // 1000 if since_1970 else read_time(text).instant(UTC_ZONE)
        return to_datetime(instant)
    return None
