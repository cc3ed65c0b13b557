"""Links to the designer. A link holds the schedule, and never what could be a secret."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlencode

from django.urls import reverse

from designer.design.form import trigger as trigger_fields
from designer.design.form import waits as wait_fields
from designer.design.form.spec import GRIDS
from designer.design.form.values import Values
from scheduler_core.certain_days import split_rules
from scheduler_core.times.zones import UTC_ZONE, zone_named
from scheduler_core.triggers.source import kind_of
from scheduler_core.workflows.sharing import schedule_only

LONGEST_LINKED_TRIGGER = 100_000  # Characters. Ten conditions of Azure's longest would fit.


def designer_link(trigger: Mapping[str, Any], actions: Mapping[str, Any] | None = None) -> str:
    values = trigger_fields.fields_of(trigger)
    zone = zone_named(values["zone"][0]) or UTC_ZONE
    rules = split_rules(trigger)[1] if actions else None
    waits, _ = wait_fields.fields_of(actions, kind_of(trigger), zone, rules)
    if not kind_of(trigger).has_frequency:
        return link_to(values | waits)
    return link_to({"trigger": [compact(schedule_only(trigger))], **waits})


def link_to(values: Values) -> str:
    """The designer's address with these fields in its query."""
    pairs = [
        (name, text)
        for name, texts in values.items()
        for text in ([",".join(texts)] if name in GRIDS else texts)
    ]
    return f"{reverse('designer')}?{urlencode(pairs, safe=',:', quote_via=quote, errors='replace')}"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
