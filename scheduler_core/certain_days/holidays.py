"""Countries and regions by name, and the days on which their offices close.

`holidays` is slow to import, so it loads when a place is first asked for.
"""

import re
from calendar import SATURDAY
from collections.abc import Iterator
from datetime import date, timedelta
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from scheduler_core.certain_days import office_days
from scheduler_core.certain_days.place_names import (
    ADJECTIVES,
    COMMONPLACE,
    KNOWN_BY_CODE,
    OTHER_NAMES,
)
from scheduler_core.times.zones import Zone
from scheduler_core.wording import folded, listing, shown

_NATIONWIDE = "{} (nationwide)"
_MOST_REGIONS_NAMED = 8


class Place(NamedTuple):
    """A country or region that has a calendar of public holidays."""

    name: str
    country: str
    region: str | None
    last_year: int  # Of the library's calendar.
    needs_region: bool = False  # It is a country whose holidays are regional.


def place_names() -> list[str]:
    """The name of every place: countries first, and then regions."""
    names = {place.name for place, _ in _places() if not place.needs_region}
    return sorted(names, key=lambda name: ("," in name, folded(name)))


def find_place(text: str) -> Place:
    """The place that a name or a code means.

    Raises:
        ValueError: It means none, or several. The message offers what it might have meant.
    """
    index = _index()
    found = index.get(folded(text), [])
    if len(found) == 1:
        return found[0]
    if found:
        raise ValueError(f"{shown(text)} could be {listing((f'“{p.name}”' for p in found), 'or')}.")
    near = [index[name][0].name for name in get_close_matches(folded(text), index, 1, cutoff=0.8)]
    advice = f"Did you mean {near[0]}?" if near else "Type a country to see its regions listed."
    raise ValueError(f"There is no list of holidays for {shown(text)}. {advice}")


def is_known_place(text: str) -> bool:
    """Whether a name or a code is that of at least one place."""
    return folded(text) in _index()


def namesake_near(text: str, zone: Zone) -> Place | None:
    """The region of a zone's country that is called the same as a place abroad, as Georgia is."""
    home = country_of(zone)
    if not home or find_place(text).country == home:
        return None
    return next(iter(_index().get(folded(f"{text} {home}"), ())), None)


def region_question(country: Place) -> str:
    """What to ask of someone who names a country whose holidays are regional."""
    regions = [each for each, _ in _places() if each.country == country.country and each.region]
    names = listing((each.name.rpartition(", ")[0] for each in regions), "or", _MOST_REGIONS_NAMED)
    return (
        f"Holidays in {country.name} differ by region. Which is it: {names}? "
        f"For the national days alone, type “{_NATIONWIDE.format(country.name)}”."
    )


def country_of(zone: Zone) -> str:
    """The code of the country that a zone's main city is in, or "" for one such as UTC."""
    from babel.core import get_global

    iana = get_global("zone_aliases").get(zone.iana, zone.iana)
    code = str(get_global("zone_territories").get(iana, ""))
    return code if any(place.country == code for place in _index().get(folded(code), ())) else ""


@lru_cache(maxsize=512)
def holidays_in(place: Place, year: int) -> tuple[date, ...]:
    """The holidays on which a place's offices close in one year, in order."""
    import holidays

    days = set(holidays.country_holidays(place.country, place.region, years=year))
    nationwide = None if place.region else office_days.ALSO_CLOSED_NATIONWIDE.get(place.country)
    for category, wanted in (nationwide or office_days.ALSO_CLOSED.get(place.country, {})).items():
        named = holidays.country_holidays(
            place.country, place.region, years=year, categories=category, language="en_US"
        )
        days.update(
            day
            for day in named
            if not wanted or any(name.startswith(wanted) for name in named.get_list(day))
        )
    fixed = [date(year, *each) for each in office_days.SUBSTITUTED.get(place.country, ())]
    return tuple(sorted(days | _with_substitutes(days.intersection(fixed))))


def _with_substitutes(days: set[date]) -> set[date]:
    """The days and, for each at the weekend, the next weekday that is still free."""
    closed = set(days)
    for day in sorted(days):
        if day.weekday() >= SATURDAY:
            later = (day + timedelta(ahead) for ahead in count(1))
            closed.add(
                next(each for each in later if each.weekday() < SATURDAY and each not in closed)
            )
    return closed


@lru_cache(maxsize=512)
def weekend_of(place: Place, year: int) -> tuple[int, ...]:
    """A place's weekend at the end of a year. 0 is Sunday."""
    import holidays

    calendar = holidays.country_holidays(place.country, place.region)
    week = (date(year, 12, day) for day in range(25, 32))
    listed = tuple(sorted(day.isoweekday() % 7 for day in week if calendar.is_weekend(day)))
    return office_days.WEEKENDS.get(place.country, listed)


@lru_cache(maxsize=512)
def weekend_workdays_in(place: Place, year: int) -> tuple[date, ...]:
    """The weekend days that are worked in one year, to make up for a bridge between holidays."""
    import holidays

    # A year's list can include days just outside it.
    years = range(year - 1, year + 2)
    worked = holidays.country_holidays(place.country, place.region, years=years).weekend_workdays
    return tuple(sorted(day for day in worked if day.year == year))


@cache
def _index() -> dict[str, list[Place]]:
    index: dict[str, list[Place]] = {}
    countries: dict[str, list[Place]] = {}
    for place, spellings in _places():
        is_country = place.region == office_days.USUAL_REGION.get(place.country)
        for spelling in set(map(folded, spellings)):
            (countries if is_country else index).setdefault(spelling, []).append(place)
    index |= countries  # Georgia and DE are countries before they are American states.
    # And French is of France, before it is one of Belgium's communities.
    for code, adjectives in ADJECTIVES.items():
        index |= dict.fromkeys(map(folded, adjectives.split(", ")), index[folded(code)])
    return index


@cache
def _places() -> list[tuple[Place, list[str]]]:
    return list(_places_and_spellings())


def _places_and_spellings() -> Iterator[tuple[Place, list[str]]]:
    import holidays
    from holidays.registry import COUNTRIES

    for class_name, code, *other_codes in COUNTRIES.values():
        calendar = holidays.country_holidays(code)
        words = re.split(r"(?<=.)(?=[A-Z][a-z])", class_name)
        country = " ".join(word.lower() if word in ("And", "Of", "The") else word for word in words)
        country_spellings = [country, code, *other_codes, *_other_names(code)]
        is_regional = code in office_days.REGIONAL
        if code not in office_days.USUAL_REGION:
            yield Place(country, code, None, calendar.end_year, is_regional), country_spellings
        if is_regional:
            whole = Place(_NATIONWIDE.format(country), code, None, calendar.end_year)
            yield whole, list(map(_NATIONWIDE.format, country_spellings))
        for region, aliases in calendar.get_subdivision_aliases().items():
            # Aliases mix names with codes.
            name = next((alias for alias in aliases if not alias.isupper()), region)
            names = [region, *aliases, *_other_names(f"{code}-{region}")]
            spellings = [f"{a} {b}" for a in names for b in country_spellings]
            spellings += [f"{b} {a}" for a in names for b in country_spellings]
            spellings += [each for each in names if _stands_alone(each, code)]
            spellings += country_spellings if region == office_days.USUAL_REGION.get(code) else []
            yield Place(f"{name}, {country}", code, region, calendar.end_year), spellings


def _stands_alone(name: str, country: str) -> bool:
    """Whether a region's name or code says which place it is without its country's."""
    is_known = not name.isupper() or country in KNOWN_BY_CODE
    return is_known and len(name) > 2 and not name.isdigit() and name not in COMMONPLACE


def _other_names(code: str) -> list[str]:
    return OTHER_NAMES[code].split(", ") if code in OTHER_NAMES else []
