"""The form's "Only on certain days". The core reads and checks what is typed in it."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TypedDict

from django.utils.safestring import SafeString

from designer.design.form.spec import FIELDS_IN, FILLED_COUNTRY, Part
from designer.design.form.values import Fields, Values
from designer.ui.html import elements
from designer.ui.widgets import option_tags
from scheduler_core.azure_json import Json
from scheduler_core.certain_days import RuleError, Rules, apply_rules
from scheduler_core.certain_days.holidays import country_of, find_place, place_names
from scheduler_core.certain_days.metadata import (
    read_fields,
    write_fields,
)
from scheduler_core.certain_days.phrases import ranges_text
from scheduler_core.certain_days.working_days import working_days
from scheduler_core.times.zone_search import city_named
from scheduler_core.times.zones import Zone
from scheduler_core.triggers.findings import InvalidTrigger
from scheduler_core.triggers.waits import WorkingDays
from scheduler_core.wording import plural

_PREFIX = "rule_"
_BY_CORE_NAME = {each.name.removeprefix(_PREFIX): each for each in FIELDS_IN[Part.CERTAIN_DAYS]}


class RulesContext(TypedDict):
    """What design/rules.html is given. Fields go by the core's names, without "rule_"."""

    value: dict[str, str]
    not_on: list[str]
    options: dict[str, SafeString]
    places: SafeString
    error: dict[str, str]
    in_use: bool


def fields_of(rules: Rules | None) -> Values:
    """Every field of this part of the form. Those that the rules don't use have their defaults."""
    texts = write_fields(rules) if rules else {}
    return {each.name: each.default_values() for each in _BY_CORE_NAME.values()} | {
        _PREFIX + name: text.split() if name == "not_on" else [text]
        for name, text in texts.items()
        if name in _BY_CORE_NAME
    }


def followed_country(fields: Fields, zone: Zone, reader: Zone) -> dict[str, str]:
    """The changes that fill in the country of "Public holidays", and keep it that of the zone.

    A country that the user typed stays. One Windows zone can span many countries, so the city
    that was typed for it decides, or else the reader's if they are in that zone.
    """
    typed = fields.text("rule_holidays")
    filled_for, _, filled = fields.text(FILLED_COUNTRY).partition("|")
    if typed and typed != filled:
        return {FILLED_COUNTRY: ""} if filled else {}
    if "holidays" not in fields.many("rule_not_on"):
        return {}
    city = city_named(fields.text("zone"))
    if typed and filled_for == zone.id and not city:
        return {}
    code = country_of(city or (reader if reader.id == zone.id else zone))
    if not code:
        return {"rule_holidays": "", FILLED_COUNTRY: ""} if typed else {}
    country = find_place(code).name
    if (typed, filled_for) == (country, zone.id):
        return {}
    return {"rule_holidays": country, FILLED_COUNTRY: f"{zone.id}|{country}"}


def working_days_in(fields: Fields, today: date) -> WorkingDays:
    """The working days that the form's weekend and days off leave, listed from `today`."""
    if fields.kind.recurs:  # For other kinds, these fields are hidden.
        with suppress(RuleError):  # The field's error says why.
            return working_days(read_fields(_texts(fields)), today)
    return WorkingDays()


def date_hints(fields: Fields, today: date) -> dict[str, str]:
    """The listed dates as they are read, and a question if some have passed."""
    dates: tuple[date, ...] = ()
    if "dates" in fields.many("rule_not_on"):
        with suppress(RuleError):  # The field's error says why.
            dates = read_fields({"not_on": "dates", "dates": fields.text("rule_dates")}).dates
    past = [day for day in dates if day < today]
    verb = "is" if len(past) == 1 else "are"
    return {
        "dates": f"{plural(len(dates), 'day')}: {ranges_text(dates)}." if dates else "",
        "past_dates": f"{ranges_text(past)} {verb} in the past. Is the year right?" if past else "",
    }


def read_rules(fields: Fields, plain: Json, now: datetime) -> tuple[Json, dict[str, str]]:
    """The trigger to export, or the plain one with a message for each field at fault."""
    texts = _texts(fields)
    try:
        return apply_rules(plain, read_fields(texts), now), {}
    except RuleError as error:
        return plain, {_PREFIX + name: message for name, message in error.messages.items()}
    except InvalidTrigger:
        return plain, {}  # The main form's own fields say what is wrong.


def rules_context(fields: Fields, errors: Mapping[str, str]) -> RulesContext:
    texts = _texts(fields)
    menus = (name for name, each in _BY_CORE_NAME.items() if each.choices)
    return {
        "value": texts,
        "not_on": texts["not_on"].split(),
        "options": {name: _options(name, texts[name][:80]) for name in menus},
        "places": _places(),
        "error": {name: errors.get(each.name, "") for name, each in _BY_CORE_NAME.items()},
        "in_use": any(texts[name] for name in ("days", "only", "not_on", "at", "end")),
    }


def _texts(fields: Fields) -> dict[str, str]:
    """What is typed in each field, by the core's name for it."""
    texts = {
        name: (fields.many(each.name) or each.default_values() or [""])[-1]
        for name, each in _BY_CORE_NAME.items()
    }
    return texts | {"not_on": " ".join(fields.many(_PREFIX + "not_on"))}


@lru_cache(maxsize=256)
def _options(name: str, chosen: str) -> SafeString:
    labels = dict(_BY_CORE_NAME[name].choices)
    if chosen:  # A link or an import can hold a value that the menu lacks, such as another weekend.
        labels.setdefault(chosen, chosen)
    return option_tags(labels.items(), chosen)


@cache
def _places() -> SafeString:
    names = list(place_names())
    return elements("option", [""] * len(names), value=names)
