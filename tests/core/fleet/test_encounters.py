"""Comparing whole sets of triggers gives what a plain comparison of every pair of runs does."""

import random
from collections import defaultdict
from itertools import product

import pytest

from scheduler_core.fleet.change_nights import nights
from scheduler_core.fleet.encounters import Comparison
from scheduler_core.fleet.meetings import Relation
from scheduler_core.times.instants import DAY, MINUTE
from tests.support.fleet_samples import BERLIN, CHICAGO, LONDON, NOW, awkward, member_of

# Clocks that change weeks apart, hours apart, at midnight, by half an hour, both ways, and never.
ZONES = [
    (CHICAGO, BERLIN, "UTC", "India Standard Time"),
    (CHICAGO, "Eastern Standard Time", "Cuba Standard Time"),
    (LONDON, "Greenland Standard Time", "Lord Howe Standard Time", "AUS Eastern Standard Time"),
]


def minutes_of(member, night):
    """Each run's minute, and the minute that it would have had if no clock had changed."""
    trigger, found = member.trigger, []
    usual = trigger.zone.offset(night.at - 1)
    for batch in member.batches(night.at, night.at + 21 * DAY):
        for slot in batch.slots:
            at, meant = batch.base + slot, batch.day * DAY + slot - max(batch.jump, 0)
            would_be = meant - usual if trigger.follows_wall_clock else at
            found.append((at // MINUTE, would_be // MINUTE))
    return found


def pair_by_pair(members, night):
    """For each mover and relation, when it first meets anyone anew, and all that it so meets."""
    runs = {member: minutes_of(member, night) for member in members}
    met = defaultdict(list)
    for mover, other in product(members, members):
        if mover is other or mover.trigger.zone not in night.changes:
            continue
        always_met = {usual for _, usual in runs[mover]} & {usual for _, usual in runs[other]}
        for (at, usual), (their_at, their_usual) in product(runs[mover], runs[other]):
            if at == usual:
                continue
            if at == their_at and not always_met:
                met[mover, Relation.WITH].append((at, other))
            elif at < their_at and usual > their_usual:
                met[mover, Relation.BEFORE].append((at, other))
            elif at > their_at and usual < their_usual:
                met[mover, Relation.AFTER].append((at, other))
    return {
        key: (min(at for at, _ in each) * MINUTE, {other for _, other in each})
        for key, each in met.items()
    }


@pytest.mark.parametrize("zones", ZONES)
@pytest.mark.parametrize("seed", range(2))
def test_encounters_equal_a_comparison_of_every_pair(zones, seed):
    dice = random.Random(f"{zones} {seed}")
    sources = [awkward(dice, dice.choice(zones)) for _ in range(28)]
    members = [member_of(source) for source in sources + sources[:4]]
    comparison, relations = Comparison(members), set()
    for night in nights(members, NOW):
        found = comparison.encounters(night)
        each_mover = {
            (mover, one.relation): (one.first_at, set(one.others))
            for one in found
            for mover in one.movers
        }
        assert each_mover == pair_by_pair(members, night)
        order = [(one.relation is not Relation.WITH, one.first_at) for one in found]
        assert order == sorted(order)
        assert len({(one.first_at, one.relation, *one.others) for one in found}) == len(found)
        relations.update(one.relation for one in found)
    assert relations == set(Relation)
