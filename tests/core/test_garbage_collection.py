"""A large job frees its own garbage, and a small one pays for no collection."""

import gc
import weakref

import pytest

from scheduler_core.garbage_collection import garbage_cleared, garbage_collection_paused


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("is_large", [True, False])
def test_only_a_job_that_aged_its_values_is_followed_by_a_collection(is_large):
    with garbage_collection_paused():
        with garbage_cleared():
            value = Cycle()
            left = weakref.ref(value)
            if is_large:
                gc.collect(1)
            del value
        assert (left() is None) == is_large
