"""Steering the garbage collector around work that builds a great many values."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Pause garbage collection, which would walk a large file's values again and again.

    Only the thread that paused it resumes it, so overlapping pauses cannot keep it off.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@contextmanager
def garbage_cleared() -> Iterator[None]:
    """Free what a large job leaves in the oldest generation, which is seldom collected.

    It would otherwise hold its memory, and then stall whichever request came at that time.
    """
    before = gc.get_stats()[1]["collections"]  # Each of these moves values to that generation.
    yield
    if gc.get_stats()[1]["collections"] > before:
        gc.collect()
