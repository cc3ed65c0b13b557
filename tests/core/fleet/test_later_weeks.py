"""Counting like triggers as one gives what counting each of them does."""

import random

import pytest

from scheduler_core.fleet.change_nights import nights
from scheduler_core.fleet.later_weeks import weeks_after
from scheduler_core.fleet.load import Load
from tests.support.fleet_samples import CHICAGO, NOW, awkward, member_of, recurring, varied


@pytest.mark.parametrize("zone", [CHICAGO, "Greenland Standard Time"])
def test_each_week_equals_the_load_of_all_its_members(zone):
    dice = random.Random(zone)
    sources = [awkward(dice, zone) for _ in range(20)]
    sources += [recurring("Second", step, start="2027-01-04T00:00:13") for step in (45, 90, 420)]
    members = varied(40, seed=zone) + [member_of(source) for source in sources]
    weeks = weeks_after(nights(members, NOW), members)
    assert len(weeks) >= 6
    for week in weeks:
        whole = Load(members, week.load.start - 1)
        assert week.starters == whole.starters
        for member in dice.sample(list(whole.times), 5):
            assert week.minutes_of(member) == whole.minutes_of(member)
