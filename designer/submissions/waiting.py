"""What waits in a visitor's session while they sign in. Anyone can fill it, so it is bounded."""

import json
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse

from designer import clock
from designer.ui.http import next_address, return_to

MOST_KEPT = 64 * 1024  # Characters of the whole session, compressed as it is stored.
_MOST_UNPACKED = 2**20
_KEPT_AFTER_TAKING = timedelta(minutes=1)
_WAY_BACK = "way-back"


def keep(request: HttpRequest, name: str, value: Any) -> bool:
    """Put JSON data in the session, unless that would grow past MOST_KEPT. Says whether it did."""
    session = request.session
    grown = {**session, name: value}
    if len(json.dumps(grown)) > _MOST_UNPACKED or len(session.encode(grown)) > MOST_KEPT:
        return False
    session[name] = value
    session.pop(f"{name}-taken", None)
    return True


def take(request: HttpRequest, name: str) -> Any:
    """What was kept under this name, or None, for the page that holds it from here on.

    It can be taken again for a minute, as a double click on Sign in loads that page twice.
    """
    if name not in request.session:
        return None
    now = clock.now().timestamp()
    if now - request.session.setdefault(f"{name}-taken", now) <= _KEPT_AFTER_TAKING.total_seconds():
        return request.session[name]
    del request.session[name], request.session[f"{name}-taken"]
    return None


def remember_way_back(request: HttpRequest) -> None:
    """Keep the request's "next", for a visitor who goes on to sign in by a link."""
    if address := next_address(request):
        keep(request, _WAY_BACK, address)


def way_back(request: HttpRequest) -> HttpResponse:
    """The redirect that follows every kind of sign-in: to where the visitor was."""
    remembered = request.session.pop(_WAY_BACK, "")
    return return_to(next_address(request) or remembered)
