"""A record behaves as the dataclass that it stands for."""

from dataclasses import dataclass, field, replace

import pytest

from scheduler_core.records import record

OPTIONS = [{}, {"frozen": True}, {"eq": False}, {"frozen": True, "eq": False}, {"slots": True}]


def defined(decorator):
    @decorator
    class Point:
        x: int
        tags: list = field(default_factory=list, hash=False)
        note: str = field(default="", compare=False, repr=False)

    return Point


def behaviour(point):
    one = point(1, ["a"], "first")
    others = (one, point(1, ["a"], "second"), point(1), replace(one, x=2), (1, ["a"]))
    kept = len({one, point(1, ["a"]), point(2)}) if point.__hash__ else None
    return repr(one), [one == each for each in others], [one != each for each in others], kept


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_it_prints_compares_and_hashes_as_a_dataclass(options):
    assert behaviour(defined(record(**options))) == behaviour(defined(dataclass(**options)))


def test_it_needs_no_brackets():
    assert behaviour(defined(record)) == behaviour(defined(dataclass))


def test_two_classes_with_the_same_fields_differ():
    assert defined(record)(1) != defined(record)(1)
