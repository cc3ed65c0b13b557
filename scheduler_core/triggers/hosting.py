"""Where and how a trigger's workflow runs, which decides some of its limits."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import Enum
from typing import Self

from scheduler_core.azure_json import Json, get
from scheduler_core.records import record
from scheduler_core.triggers.live import LiveTriggers, live_from_json


class Platform(Enum):
    """The service that runs a workflow. Each has limits of its own."""

    CONSUMPTION = "consumption"
    STANDARD = "standard"
    POWER_AUTOMATE = "power-automate"
    UNKNOWN = "unknown"


STATELESS = "stateless"
# Where a workflow can run, by its name in links and on the command line, with its label.
PLACES: Mapping[str, str] = {
    Platform.CONSUMPTION.value: "Consumption",
    Platform.STANDARD.value: "Standard",
    STATELESS: "Standard, stateless",
    Platform.POWER_AUTOMATE.value: "Power Automate",
}


@record(frozen=True)
class Hosting:
    """What a file says about a workflow outside its definition's JSON.

    Attributes:
        platform: The service that it is written for.
        is_stateless: Only Standard has stateless workflows.
        is_enabled: None where the file does not say.
        settings: The resource's other properties by Azure's names, such as "tags", "identity" and
            "accessControl". A value that is known only at deployment is its ARM expression.
        live: Its triggers that are known to be deployed. This is no part of its content.
    """

    platform: Platform = Platform.UNKNOWN
    is_stateless: bool = False
    is_enabled: bool | None = None
    settings: Json = field(default_factory=dict, hash=False)
    live: LiveTriggers = field(default_factory=dict, compare=False, repr=False)

    @property
    def is_disabled(self) -> bool:
        """Whether the file says that it is switched off, so that nothing runs."""
        return self.is_enabled is False

    @property
    def tags(self) -> dict[str, str]:
        """The resource's tags in Azure."""
        tags = get(self.settings, "tags")
        return {name: str(v or "") for name, v in tags.items()} if isinstance(tags, dict) else {}

    @property
    def place(self) -> str:
        """Where it runs, as a key of PLACES, or "" if that is not known."""
        if self.is_stateless:
            return STATELESS
        return "" if self.platform is Platform.UNKNOWN else self.platform.value

    def moved_to(self, place: str) -> Self:
        """A copy that runs in this place, a key of PLACES. Any other text leaves it unknown."""
        if place == STATELESS:
            return replace(self, platform=Platform.STANDARD, is_stateless=True)
        platform = Platform(place) if place in PLACES else Platform.UNKNOWN
        return replace(self, platform=platform, is_stateless=False)

    def to_json(self) -> Json:
        """The form in which it is stored. What is not stated is left out."""
        stated = {
            "platform": None if self.platform is Platform.UNKNOWN else self.platform.value,
            "stateless": self.is_stateless or None,
            "enabled": self.is_enabled,
            "settings": self.settings or None,
        }
        return {key: value for key, value in stated.items() if value is not None}

    @classmethod
    def from_json(cls, stored: Json, live: Json | None = None) -> Self:
        """The reverse of `to_json`. `live` is as `live_to_json` gives it."""
        return cls(
            Platform(stored.get("platform", Platform.UNKNOWN.value)),
            stored.get("stateless", False),
            stored.get("enabled"),
            stored.get("settings", {}),
            live_from_json(live or {}),
        )


UNKNOWN_HOSTING = Hosting()
