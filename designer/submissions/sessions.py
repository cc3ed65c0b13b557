"""The SESSION_ENGINE: Django's own, but as anyone can start a session, visitors' are bounded."""

from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

MOST_VISITORS = 1_000
KEPT_FOR = timedelta(days=1)
_VISITOR = "visitor-"  # Their keys begin so, which lets the database find them without decoding.


class SessionStore(db.SessionStore):
    """A signed-out session lasts KEPT_FOR, and gives way once MOST_VISITORS others are newer."""

    _is_signing_in = False

    @property
    def _is_visitors(self) -> bool:
        return not self._is_signing_in and SESSION_KEY not in self

    def get_session_cookie_age(self) -> int:
        if self._is_visitors:
            return int(KEPT_FOR.total_seconds())
        return super().get_session_cookie_age()

    def cycle_key(self) -> None:
        self._is_signing_in = True  # Django gives the new key before it notes who has signed in.
        super().cycle_key()

    def flush(self) -> None:
        self._is_signing_in = False
        super().flush()

    def create(self) -> None:
        if self._is_visitors:
            visitors = Session.objects.filter(pk__startswith=_VISITOR).order_by("-expire_date")
            oldest = list(visitors.values_list("pk", flat=True)[MOST_VISITORS - 1 :])
            Session.objects.filter(pk__in=oldest).delete()
        super().create()

    def _get_new_session_key(self) -> str:
        key: str = super()._get_new_session_key()  # type: ignore[misc]
        return _VISITOR + key if self._is_visitors else key
