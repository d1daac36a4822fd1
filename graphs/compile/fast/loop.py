"""The inner loop of spreading. The same source runs as plain Python, and compiled by numba."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from graphs.compile.fast.decision_trees import NO, UNKNOWN, YES

PAGE_BITS = 12
PAGE = 1 << PAGE_BITS
PAGE_SLOTS = PAGE + 16
"""A page is padded, or the same place in every page would compete for one line of the cache."""
FIRST_EDGE = -(2**31)
"""Edges count up from here, so that the first is the least, and 0 is free to mean "not found"."""

PAUSED, WON, FULL = -1, -2, -3
"""Why the loop has returned. Any other number is the index of a tree that lacks a branch."""

SECONDS_BEFORE_LOADING = 0.7
"""numba takes about this long to load, so it is loaded once as much was spent without it."""


def expand(
    queue: Any,
    pages: Any,
    first_edges: Any,
    roots: Any,
    links: Any,
    jumps: Any,
    tiles: Any,
    trees_per_mode: int,
    first_index: int,
    place_bits: int,
    done: int,
    found: int,
    slots: int,
    stop: int,
    widest: int,
) -> tuple[int, int, int, int]:
    """Expand the queue from ``done`` up to ``stop``, while fewer than ``widest`` states wait.

    ``found`` places of the queue are in use, and ``slots`` of ``first_edges``. This returns why it
    stopped, and those three counts. A state that it leaves half expanded can be expanded again.
    """
    place_mask = (1 << place_bits) - 1
    while done < stop and 0 < found - done < widest:
        state = queue[done]
        place, root = state & place_mask, (state >> place_bits) * trees_per_mode
        for move_index in range(first_index, trees_per_mode):
            link = roots[root + move_index]
            while link < 0:
                link = links[tiles[place + links[~link]] - link]
            if link <= YES:
                if link == NO:
                    continue
                return (move_index if link == UNKNOWN else WON), done, found, slots
            target = state + jumps[link]
            slot = pages[target >> PAGE_BITS] + (target & (PAGE - 1))
            if first_edges[slot]:
                continue
            if found == len(queue):
                return FULL, done, found, slots
            if slot < PAGE:  # the first page stands for all that are unused
                if slots == len(first_edges):
                    return FULL, done, found, slots
                pages[target >> PAGE_BITS] = slots
                slot += slots
                slots += PAGE_SLOTS
            first_edges[slot] = FIRST_EDGE + done * trees_per_mode + move_index
            queue[found] = target
            found += 1
        done += 1
    return PAUSED, done, found, slots


class Accelerator:
    """Holds the compiled loop, if numba is installed and the work so far has repaid loading it."""

    def __init__(self) -> None:
        self.expand: Callable[..., tuple[int, int, int, int]] | None = None
        self.seconds_without = 0.0
        self._has_tried = False

    def load_if_repaid(self) -> None:
        if self._has_tried or self.seconds_without < SECONDS_BEFORE_LOADING:
            return
        self._has_tried = True  # first, since an import that Ctrl-C cuts short cannot be repeated
        with suppress(Exception):  # it is only a matter of speed
            numba = import_module("numba")
            # With NUMBA_DISABLE_JIT the loop would stay plain Python, which numpy's way beats.
            self.expand = None if numba.config.DISABLE_JIT else _compiled(numba)


def _compiled(numba: Any) -> Any:
    small, large = numba.int32[::1], numba.intp[::1]
    signature = (*[small] * 3, *[large] * 3, numba.uint8[::1], *[numba.intp] * 8)
    try:
        return numba.njit(signature, cache=True, nogil=True)(expand)
    except Exception:  # no folder can hold the cache, or what it holds is damaged
        return numba.njit(signature, nogil=True)(expand)


ACCELERATOR = Accelerator()
