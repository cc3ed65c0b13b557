"""The engine's units: an instant is whole seconds since 1970 UTC, and a day is days since 1970.

A *wall* time counts seconds in the same way, but on a zone's clock.
"""

from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from math import floor

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
USUAL_WEEKEND = (0, 6)  # As `weekday` numbers them.
WORKING_WEEK = frozenset(range(7)).difference(USUAL_WEEKEND)
WEEK = 7 * DAY

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_WALL_EPOCH = datetime(1970, 1, 1)
_SECOND = timedelta(seconds=1)
EPOCH_ORDINAL = EPOCH.toordinal()
# .NET writes this for "no date", so real files start here. Anything earlier is shown as this.
_START_OF_TIME = (1 - EPOCH_ORDINAL) * DAY
_DEPLOYMENT_YEARS = range(2, 9801)


def to_instant(moment: datetime) -> int:
    """The instant of a datetime, rounded down. Raises ValueError if it has no zone."""
    if moment.tzinfo is None:
        raise ValueError(f"{moment} has no time zone. Pass an aware datetime.")
    return floor(moment.timestamp())


def deployment(moment: datetime) -> int:
    """The instant of a deployment.

    Raises:
        ValueError: It has no zone, or is too near the calendar's ends to search around it.
    """
    if moment.year not in _DEPLOYMENT_YEARS:
        first, last = _DEPLOYMENT_YEARS[0], _DEPLOYMENT_YEARS[-1]
        raise ValueError(f"The deployment at {moment} is outside the years {first} to {last}.")
    return to_instant(moment)


def to_datetime(instant: int) -> datetime:
    """An instant as an aware datetime in UTC."""
    return EPOCH + _SECOND * (max(_START_OF_TIME, instant))


def to_wall(reading: datetime) -> int:
    """The wall time that a datetime shows. Its zone is ignored."""
    return (reading.replace(tzinfo=None) - _WALL_EPOCH) // _SECOND


def wall_datetime(wall: int) -> datetime:
    """A wall time as a naive datetime."""
    return _WALL_EPOCH + _SECOND * max(wall, _START_OF_TIME)


def to_day(calendar_date: date) -> int:
    """A date as days since 1970."""
    return calendar_date.toordinal() - EPOCH_ORDINAL


def to_date(day: int) -> date:
    """The date of a day counted from 1970."""
    return date.fromordinal(max(day + EPOCH_ORDINAL, 1))


def weekday(day: int) -> int:
    """0 for Sunday, which opens Azure's week, to 6 for Saturday."""
    return (day + 4) % 7


def add_months(seconds: int, months: int) -> int:
    """Adds months to an instant or a wall time. A month that lacks the day uses its last."""
    moment = wall_datetime(seconds)
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    day = min(moment.day, monthrange(year, month + 1)[1])
    return to_wall(moment.replace(year, month + 1, day))


def iso(moment: datetime) -> str:
    """An aware datetime in UTC, as "2027-01-04T08:00:00Z"."""
    return wall_datetime(to_instant(moment)).isoformat() + "Z"


# Ticks end a little before datetime does, which leaves room for offsets, delays and waits.
END_OF_TIME = to_instant(datetime(9900, 1, 1, tzinfo=UTC))
