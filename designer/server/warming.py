"""Loading, before anyone waits for it, what a server's first previews would have to."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, QueryDict
from django.urls import resolve, reverse

from scheduler_core import parse_trigger

# It needs the templates, the zones, the expression parser and the holidays.
_WITH_HOLIDAYS = (
    "kind=recurrence&frequency=Day&interval=1&zone=GMT+Standard+Time&start=2027-01-04+00:00"
    "&hours=1&minutes=30&rule_not_on=holidays&rule_holidays=England"
)
# Proving what a hand-written condition means needs the tables of every kind of month.
_BY_HAND = {
    "type": "Recurrence",
    "recurrence": {"frequency": "Hour", "interval": 1, "startTime": "2027-01-04T00:00:00Z"},
    "conditions": [{"expression": "@equals(dayOfMonth(addDays(utcNow(),1)),1)"}],
}


def warm_up() -> None:
    """Draw the designer and a preview, and describe a condition, for nobody."""
    parse_trigger(_BY_HAND).describe()
    for query, headers in (("", {}), (_WITH_HOLIDAYS, {"HTTP_HX_REQUEST": "true"})):
        request = HttpRequest()
        request.META = headers
        request.method, request.GET, request.user = "GET", QueryDict(query), AnonymousUser()
        request.path = reverse("designer")
        resolve(request.path).func(request)
