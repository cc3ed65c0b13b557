"""Azure's time zones (Windows ids) and their clock changes, by the rules in the tzdata package.

zones.csv pairs each id with its IANA zone (Unicode CLDR 49) and its name in Azure's portal.
"""

import csv
from collections.abc import Callable
from dataclasses import field
from datetime import datetime
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

import tzdata

from scheduler_core.records import record
from scheduler_core.times.instants import DAY, HOUR, MINUTE, to_datetime

# ZoneInfo does not list its changes, so we find them by probing, one era (388 days) at a time.
# No zone has changed twice within one probe's step (3 days).
_ERA = 2**25
_PROBE = 2**18
_EARLIEST_PROBE = -(2**33)  # The year 1697: before any zone's first change.
# By 2100 each zone follows one rule for ever, and the calendar repeats itself every 400 years.
_CYCLE = 146_097 * DAY
_END_OF_FIRST_CYCLE = 2**32 + _CYCLE
_MIDNIGHTS_KEPT = 512
_RULES = Path(tzdata.__file__).with_name("zoneinfo")  # importlib.resources is slow to load.


class ClockChange(NamedTuple):
    """At the instant `at`, the zone's offset from UTC goes from `before` to `after` seconds."""

    at: int
    before: int
    after: int

    @property
    def jump(self) -> int:
        """Positive when the clocks go forward."""
        return self.after - self.before

    @property
    def start(self) -> int:
        """The first wall time that is skipped or repeated."""
        return self.at + min(self.before, self.after)

    @property
    def end(self) -> int:
        """The first wall time after those."""
        return self.at + max(self.before, self.after)


@record(frozen=True, eq=False)
class Zone:
    """One of Azure's time zones. Its methods take and give instants, wall times and days."""

    id: str
    iana: str = field(repr=False)
    portal_name: str = field(repr=False)  # Empty where the portal's list lacks the zone.
    also_known_as: tuple[str, ...] = field(repr=False)

    @cached_property
    def tz(self) -> ZoneInfo:
        # ZoneInfo(key) would prefer the system's copy of the rules, which is often older.
        with (_RULES / self.iana).open("rb") as rules:
            return ZoneInfo.from_file(rules, key=self.iana)

    @property
    def is_fixed(self) -> bool:
        """Whether it is just an offset from UTC, with no place whose law could change it."""
        return self.iana.startswith("Etc/")

    @property
    def name(self) -> str:
        """A short name for a column or a sentence: "Chicago"."""
        if self.is_fixed:
            return self.id.removesuffix(" Standard Time")
        return self.iana.rpartition("/")[2].replace("_", " ")

    def label(self, instant: int) -> str:
        """The portal's label, with the winter offset of that year: the portal's own can be old."""
        return f"({offset_text(self.winter_offset(instant))}) {self.portal_name or self.id}"

    def winter_offset(self, instant: int) -> int:
        """The lesser of the offsets at this instant and half a year later, in seconds."""
        return min(self.offset(instant), self.offset(instant + 182 * DAY))

    def abbreviation(self, instant: int) -> str:
        """The clock's short name at this instant: "CET", or "UTC+04:00" where it has none."""
        name = to_datetime(instant).astimezone(self.tz).tzname() or ""
        return name if name.isalpha() else offset_text(self.offset(instant))

    def offset(self, instant: int) -> int:
        """The seconds by which the clock is ahead of UTC at this instant."""
        return self.next_change(instant).before

    def wall(self, instant: int) -> int:
        """The wall time at this instant."""
        return instant + self.offset(instant)

    def instant(self, wall: int) -> int:
        """The instant at which the clock reads `wall`.

        A repeated time gives its first occurrence. A skipped time is moved on by the length of the
        jump, so 02:30 becomes 03:30.
        """
        change = self.next_change(wall - 2 * DAY)
        return wall - (change.before if wall < change.end else change.after)

    def skips(self, wall: int) -> bool:
        """Whether the clocks jump over this wall time."""
        return self.wall(self.instant(wall)) != wall

    def is_first_pass(self, instant: int) -> bool:
        """False in the second occurrence of an hour that a clock change repeats."""
        return self.instant(self.wall(instant)) == instant

    def day(self, instant: int) -> int:
        """The zone's date at this instant, as days since 1970."""
        return self.wall(instant) // DAY

    def day_start(self, day: int) -> int:
        """The instant at which this day begins in the zone."""
        return self.instant(day * DAY)

    def changes(self, since: int, until: int) -> list[ClockChange]:
        """The clock changes from the instant `since` up to, but not including, `until`."""
        found = []
        change = self.next_change(since - 1)
        while change.at < until:
            if change.jump:
                found.append(change)
            change = self.next_change(change.at)
        return found

    def next_change(self, instant: int) -> ClockChange:
        """The first clock change after `instant`.

        If none is near, the result has a jump of 0, and says only that the offset holds until its
        `at`.
        """
        if instant >= _END_OF_FIRST_CYCLE:
            skipped = ((instant - _END_OF_FIRST_CYCLE) // _CYCLE + 1) * _CYCLE
            at, before, after = self.next_change(instant - skipped)
            return ClockChange(at + skipped, before, after)
        for change in self._changes_in(instant // _ERA):
            if change.at > instant:
                break
        return change

    @cached_property
    def plain_midnight(self) -> Callable[[int], datetime | None]:
        """Gives the time in UTC at which a day begins, or None if a clock change touches the day.

        All of a zone's triggers ask about the same coming days, so the answers are kept.
        """
        return lru_cache(_MIDNIGHTS_KEPT)(self._midnight_for)

    @cached_property
    def midnight_for(self) -> Callable[[int, int, int], datetime | None]:
        """As plain_midnight, for a day's slots from a first to a last, on the clock they share."""
        return lru_cache(_MIDNIGHTS_KEPT)(self._midnight_for)

    def _midnight_for(self, day: int, first: int = 0, last: int = DAY - 1) -> datetime | None:
        change = self.next_change((day - 3) * DAY)
        # A skipped time moves on by the length of the jump, perhaps into the next day.
        while change.end + max(change.jump, 0) <= day * DAY + first:
            change = self.next_change(change.at)
        return to_datetime(day * DAY - change.before) if change.start > day * DAY + last else None

    @cached_property
    def _changes_in(self) -> Callable[[int], tuple[ClockChange, ...]]:
        """_find_changes, behind a cache that is safe to share between threads."""
        return cache(self._find_changes)

    def _find_changes(self, era: int) -> tuple[ClockChange, ...]:
        """The changes in this era and half of the next, ending with one after this era."""
        found = []
        start = era * _ERA
        offset = self._probe(start)
        if not self.is_fixed:
            for high in range(start + _PROBE, start + _ERA * 3 // 2 + 1, _PROBE):
                if (after := self._probe(high)) != offset:
                    found.append(ClockChange(self._bisect(high - _PROBE, high), offset, after))
                    offset = after
        if not found or found[-1].at < start + _ERA:
            found.append(ClockChange(start + _ERA * 5 // 4, offset, offset))
        return tuple(found)

    def _bisect(self, low: int, high: int) -> int:
        before = self._probe(low)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._probe(middle) == before else (low, middle)
        return high

    def _probe(self, instant: int) -> int:
        offset = to_datetime(max(instant, _EARLIEST_PROBE)).astimezone(self.tz).utcoffset()
        return offset.days * DAY + offset.seconds if offset else 0


def offset_text(offset: int) -> str:
    """An offset in seconds as "UTC+05:30"."""
    hours, seconds = divmod(abs(offset), HOUR)
    return f"UTC{'-' if offset < 0 else '+'}{hours:02}:{seconds // MINUTE:02}"


_, *_ROWS = csv.reader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines())
_ZONES = {
    name.lower(): Zone(name, iana, portal_name, tuple(filter(None, also_known_as.split(";"))))
    for name, iana, portal_name, also_known_as in _ROWS
}
UTC_ZONE = _ZONES["utc"]


def zone_named(windows_id: str) -> Zone | None:
    """The zone with this Windows id, in any letter case, or None."""
    return _ZONES.get(windows_id.strip().lower())


def all_zones() -> list[Zone]:
    """Every zone that Azure accepts."""
    return list(_ZONES.values())
