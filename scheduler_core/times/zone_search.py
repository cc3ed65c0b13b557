"""Finding a zone from what people call it: a city, a country, an offset, an IANA name, a label."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from difflib import get_close_matches
from functools import cache
from typing import Literal, NamedTuple

import tzdata

from scheduler_core.times.instants import DAY, HOUR, MINUTE, to_instant
from scheduler_core.times.zone_names import Meanings, city_zones, name_key, zone_names
from scheduler_core.times.zones import UTC_ZONE, ClockChange, Zone, all_zones, zone_named
from scheduler_core.wording import Message, folded, listing, shown

_LABEL_PREFIX = re.compile(r"^\s*\((UTC|GMT)[^)]*\)\s*", re.IGNORECASE)
_OFFSET = re.compile(r"(?:\(? ?(?:utc|gmt) ?|\(?)([-+]) ?(\d\d?)(?:[:.]?(\d\d))?\)?", re.ASCII)
_MOST_READINGS_NAMED = 4
_MOST_WORDS = 8
# Clocks are compared in the year after the rules were published, when all that they announce holds.
_RULES_YEAR = to_instant(datetime(int(tzdata.IANA_VERSION[:4]) + 1, 1, 1, tzinfo=UTC))


class UnclearZone(ValueError):
    """A text that names no one zone. Its message is for users."""

    def __init__(self, text: str, readings: Sequence[Zone], *, is_misspelt: bool = False) -> None:
        names = [_described(zone) for zone in readings]
        choices = listing(names, "or", most=_MOST_READINGS_NAMED)
        if len(readings) > 1 and not is_misspelt:
            message = Message(f"{shown(text)} is more than one time zone.", f"Is it {choices}?")
        else:
            advice = f"Did you mean {choices}?" if readings else "Name a large city that keeps it."
            message = Message(f"{shown(text)} is not a time zone that we know.", advice)
        super().__init__(message)
        self.readings = tuple(readings)  # What it could mean, the likeliest first.
        self.is_misspelt = is_misspelt  # The readings are only of names that are spelt like it.


class Offers(NamedTuple):
    """The result of a search."""

    zones: list[Zone]  # The best first.
    # Whether the text names the first zone, begins its name, or leaves it in doubt.
    match: Literal["whole", "start", "guess"]


def read_zone_name(text: str, near: Zone | None = None) -> Zone:
    """The one zone that a text names. A near spelling is never taken for a name.

    Args:
        text: A Windows id, an IANA name, a portal label, a city, a state, a country, an
            abbreviation or an offset, or several that agree: "Portland, Maine", "IST (India)".
        near: The writer's own zone. If it is a rare reading of the name, as China is of CST, the
            usual reading is not assumed.

    Raises:
        UnclearZone: With the zones that the text could mean, if any.
    """
    if zone := exact_zone(text) or _ids().get(folded(text).replace("daylight", "standard")):
        return zone
    usual, rare = _meanings(text)
    if near and any(_lives_in(near, zone) for zone in rare) and not _is_main_city(text, usual):
        usual = [*usual, near]
    readings = _one_for_each_clock(usual)
    if len(readings) == 1 and all(map(_azure_zone, usual)):
        return readings[0]
    if usual or rare:
        raise UnclearZone(text, readings or _one_for_each_clock(rare))
    raise UnclearZone(text, _spelt_like(text), is_misspelt=True)


def city_named(text: str) -> Zone | None:
    """The IANA city that a text names, or whose country it names. None for any other name."""
    cities = _meanings(text).usual
    # Any other name gives one of Azure's own zones, whose city can be abroad: Berlin for CET.
    own = {city.iana: city for city in cities if city is not zone_named(city.id)}
    if len(own) == 1:
        return own.popitem()[1]
    return next((city for city in cities if _is_main_city(text, [city])), None)


def other_city(text: str, zone: Zone) -> Zone | None:
    """The IANA city in `zone` that a text names, unless it is the zone's own main city."""
    city = None if text == zone.id else city_named(text)
    return city if city and city.iana != zone.iana and exact_zone(city.iana) is zone else None


def other_city_begun_by(text: str, zone: Zone) -> Zone | None:
    """As `other_city`, for a partly typed text. None if it begins names of several places there."""
    typed = name_key(text)
    # These belong to no city, and "Swed" must not be left open by "Swedish".
    loose = set(map(name_key, (zone.portal_name, *zone.also_known_as))) - {name_key(zone.id)}
    cities = {
        city
        for name, (usual, _) in zone_names().items()
        if name.startswith(typed) and zone in map(_azure_zone, usual)
        if (city := other_city(name, zone)) or name not in loose
    }
    return cities.pop() if len(cities) == 1 else other_city(text, zone)


def exact_zone(text: str) -> Zone | None:
    """The zone with exactly this Windows id, portal label or IANA name, or None.

    An IANA name counts only if its Windows zone keeps the same clock.
    """
    name = _LABEL_PREFIX.sub("", text).strip().lower()
    if zone := zone_named(name):
        return zone
    city = _exact_names().get(name)
    zone = zone_named(city.id) if city else None
    return zone if city and zone and _same_clock(city, zone) else None


def steady_zone(text: str) -> Zone | None:
    """The zone that keeps an offset such as "UTC+2" all year. None for any other text."""
    if not (offset := _offset(text)):
        return None
    steady = [zone for zone in _zones_at(offset) if _clock(zone) == (offset, ())]
    return min(steady, key=lambda zone: not zone.is_fixed, default=None)


def local_zone(iana: str) -> Zone | None:
    """The zone for a browser's IANA name, or None.

    It has the matching Windows id, but keeps the name and rules of the reader's own city.
    """
    return _local_zone(city_zones()[iana]) if iana in city_zones() else zone_named(iana)


def search_zones(text: str, near: Zone | None = None) -> Offers:
    """The zones to offer for a partly typed text: what it means, then what it begins."""
    try:
        meant = Offers([read_zone_name(text, near)], "whole")
    except UnclearZone as unclear:
        meant = Offers(list(unclear.readings), "guess")
        if unclear.is_misspelt and (begun := _begun_by(text)):
            return Offers(begun, "start")
    return meant._replace(zones=list(dict.fromkeys([*meant.zones, *_begun_by(text)])))


def _begun_by(text: str) -> list[Zone]:
    """The zones that have a name with words which begin with the text, or that offset."""
    if (offset := _offset(f"+{text}" if text[:1].isdigit() else text)) is not None:
        return _zones_at(offset)
    typed = name_key(text)
    ranked = sorted(
        (not name.startswith(typed), _obscurity(zone), zone.id)
        for name, (usual, rare) in zone_names().items()
        if typed and f" {typed}" in f" {name}"
        for zone in filter(None, map(_azure_zone, usual + rare if name == typed else usual))
    )
    by_id = [zone for name, zone in _ids().items() if name.startswith(folded(text) or "?")]
    return list(dict.fromkeys([*filter(None, (zone_named(row[-1]) for row in ranked)), *by_id]))


def _meanings(text: str) -> Meanings:
    """What all the names in a text can mean at once, and as rare readings what any of them can."""
    text = _LABEL_PREFIX.sub("", text).strip() or text
    if (offset := _offset(text)) is not None:
        return Meanings(_zones_at(offset) if offset else [UTC_ZONE], [])
    if city := _exact_names().get(text.lower()):
        return Meanings([city], [])
    parts = []
    if written := _OFFSET.search(text.lower()):  # "Berlin (UTC+1)".
        parts.append(Meanings([], _zones_at(_offset(written[0]) or 0)))
        text = text.lower().replace(written[0], " ", 1)
    names = _names_in(name_key(text).split())
    if not names:
        return Meanings([], [])
    first, *others = names + parts
    if not others:
        return first

    def agreed(zones: list[Zone]) -> list[Zone]:
        clocks = [{_clock(zone) for zone in usual + rare} for usual, rare in others]
        return [zone for zone in zones if all(_clock(zone) in each for each in clocks)]

    # Of "America/Seattle" or "US Pacific", the narrower name says which zone it is.
    first, *others = sorted([first, *others], key=lambda each: len(each.usual) or len(each.rare))
    if zones := agreed(first.usual) or agreed(first.rare):
        return Meanings(zones, [])
    return Meanings([], [zone for each in names for zone in each.usual])


def _names_in(words: list[str]) -> list[Meanings] | None:
    """The words as a row of known names, the longest first, or None if one is left over."""
    if not words or len(words) > _MOST_WORDS:
        return None if words else []
    for count in range(len(words), 0, -1):
        name = zone_names().get(" ".join(words[:count]))
        if name and (rest := _names_in(words[count:])) is not None:
            return [name, *rest]
    return None


def _spelt_like(text: str) -> list[Zone]:
    names = zone_names()
    if re.search(r"\d", text):  # UTC+1 is no misspelling of UTC+13.
        return []
    if ids := get_close_matches(folded(text), _ids(), 1, cutoff=0.9):
        return [_ids()[ids[0]]]
    near = get_close_matches(name_key(text), names, 1, cutoff=0.8)
    return _one_for_each_clock(zone for name in near for zone in names[name].usual)


def _offset(text: str) -> int | None:
    match = _OFFSET.fullmatch(text.strip().lower().replace("\N{MINUS SIGN}", "-"))
    if not match:
        return None
    sign, hours, minutes = match.groups()
    return (int(hours) * HOUR + int(minutes or 0) * MINUTE) * (-1 if sign == "-" else 1)


def _zones_at(offset: int) -> list[Zone]:
    """The zones that have this offset in winter, and then those that have it in summer."""
    seasons = (_RULES_YEAR, _RULES_YEAR + 182 * DAY)
    found = [zone for zone in all_zones() if offset in map(zone.offset, seasons)]
    return sorted(found, key=lambda z: (z.winter_offset(_RULES_YEAR) != offset, _obscurity(z)))


def _one_for_each_clock(cities: Iterable[Zone]) -> list[Zone]:
    """Azure's zones for these cities, the best known first, less any that repeats a clock."""
    by_clock: dict[object, Zone] = {}
    for zone in filter(None, map(_azure_zone, sorted(cities, key=_obscurity))):
        by_clock.setdefault(_clock(zone), zone)
    return list(by_clock.values())


@cache
def _azure_zone(city: Zone) -> Zone | None:
    """The zone of Azure's that keeps a city's clock. CLDR's choice can be years out of date."""
    candidates = [zone_named(city.id), *sorted(all_zones(), key=_obscurity)]
    return next((zone for zone in candidates if zone and _same_clock(zone, city)), None)


@cache
def _local_zone(city: Zone) -> Zone:
    zone = _azure_zone(city) or city
    return zone if zone is UTC_ZONE else Zone(zone.id, city.iana, zone.portal_name, ())


def _lives_in(reader: Zone, zone: Zone) -> bool:
    """Whether a reader is in that city, or anywhere in it if it is one of Azure's zones."""
    return reader.iana == zone.iana or (zone is zone_named(zone.id) and _same_clock(reader, zone))


def _is_main_city(text: str, zones: Iterable[Zone]) -> bool:
    """Whether IANA names a zone after this city. London is then not in Ontario, for anyone."""
    return any(name_key(zone.iana.rpartition("/")[2]) == name_key(text) for zone in zones)


def _same_clock(one: Zone, other: Zone) -> bool:
    return one.iana == other.iana or _clock(one) == _clock(other)


def _clock(zone: Zone) -> tuple[int, tuple[ClockChange, ...]]:
    return zone.offset(_RULES_YEAR), tuple(zone.changes(_RULES_YEAR, _RULES_YEAR + 365 * DAY))


def _obscurity(zone: Zone) -> int:
    """A sort key that puts first the zones with most names, as most people work in those."""
    return -len(zone.also_known_as)


def _described(zone: Zone) -> str:
    return zone.id if zone.is_fixed or zone.name in zone.id else f"{zone.name} ({zone.id})"


@cache
def _ids() -> dict[str, Zone]:
    """The zones by their ids without punctuation, but for those whose sign is punctuation."""
    return {folded(zone.id): zone for zone in all_zones() if "-" not in zone.id}


@cache
def _exact_names() -> dict[str, Zone]:
    labels = {zone.portal_name: zone for zone in all_zones() if zone.portal_name}
    return {name.lower(): zone for name, zone in (labels | city_zones()).items()}
