"""The table of the states that a spread search has found, as numbers and not as objects."""

from array import array
from collections.abc import Callable, Sequence

import numpy as np

from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.compile.exploration import BEYOND
from graphs.compile.fast.decision_trees import CannotSpread, EncodedBoard
from graphs.compile.fast.loop import FIRST_EDGE, PAGE, PAGE_BITS, PAGE_SLOTS

_FIRST_PAGES = 24


class FoundStates:
    """The ids of the states found, in order, each with the edge that first led to it.

    A state's *number* is its place in that order. Of all the ids that a large board has, a search
    may reach few. So their edges lie in pages, and a page takes memory once a state of it is found.
    """

    def __init__(self, board: EncodedBoard, starts: Sequence[State], most_bytes: int) -> None:
        self.board, self._most_bytes = board, most_bytes
        self.queue, self.found = array("i", bytes(4 * PAGE)), 0
        self.pages = array("i")
        """Where each page begins among the slots. All that are unused share the first."""
        ids = [board.id_of(start) for start in starts]
        self.add_pages_for_modes()
        pages = 1 + min(len(self.pages), _FIRST_PAGES)
        self.first_edges, self.slots = array("i", bytes(4 * PAGE_SLOTS)) * pages, PAGE_SLOTS
        self.starts = len(ids)
        for state_id in ids:
            self.add_if_new(state_id, FIRST_EDGE)

    def add_if_new(self, state_id: int, edge: int) -> None:
        if self.first_edges[self.pages[state_id >> PAGE_BITS] + state_id % PAGE]:
            return
        self.make_room()
        if not self.pages[state_id >> PAGE_BITS]:
            self._open_page(state_id >> PAGE_BITS)
        self.first_edges[self.pages[state_id >> PAGE_BITS] + state_id % PAGE] = edge
        self.queue[self.found] = state_id
        self.found += 1

    def add_all(self, ids: Array, edges: Array) -> None:
        """Append states that are new, each once, by the first of its edges."""
        slots = self._slots_of(ids)
        if np.count_nonzero(lack_pages := slots < PAGE):
            for page in set((ids.compress(lack_pages) >> PAGE_BITS).tolist()):
                self._open_page(page)
            slots = self._slots_of(ids)
        edges = edges.astype(np.int32)
        np.minimum.at(view(self.first_edges), slots, edges)
        firsts = ids.compress(view(self.first_edges).take(slots) == edges)
        self.make_room(len(firsts))
        view(self.queue)[self.found : self.found + len(firsts)] = firsts
        self.found += len(firsts)

    def new_among(self, ids: Array) -> Array:
        """Return the places of the ids that have not been found."""
        is_new: Array = view(self.first_edges).take(self._slots_of(ids)) == 0
        return is_new.nonzero()[0]

    def make_room(self, states: int = 1) -> None:
        """Make sure that there is room for so many more states, and for one more page."""
        if self.found + states > len(self.queue):
            self.queue.frombytes(bytes(4 * max(states, 2 * PAGE, self.found // 16)))
        if self.slots == len(self.first_edges):
            if 4 * self.slots > self._most_bytes:
                raise CannotSpread("the states are scattered too thinly over the board")
            self.first_edges.frombytes(bytes(4 * PAGE_SLOTS * max(16, self.slots // PAGE // 16)))

    def add_pages_for_modes(self) -> None:
        """Let ``pages`` cover every id, as the trees may have met new modes."""
        ids = len(self.board.trees.modes) << self.board.numbering.place_bits
        if missing := (ids >> PAGE_BITS) + 1 - len(self.pages):
            self.pages.frombytes(bytes(4 * missing))

    def _open_page(self, page: int) -> None:
        self.make_room(0)
        self.pages[page] = self.slots
        self.slots += PAGE_SLOTS

    def _slots_of(self, ids: Array) -> Array:
        slots: Array = ids & (PAGE - 1)
        slots += view(self.pages).take(ids >> PAGE_BITS)
        return slots

    def ids(self, first: int, last: int) -> Array:
        """Return the ids of the states whose numbers are from ``first`` up to ``last``."""
        return view(self.queue)[first:last].astype(np.intp)

    def states(self, first: int, last: int) -> list[State]:
        return self.board.states(self.ids(first, last))

    def numbering(self, count: int) -> Callable[[Array], Array]:
        """Return a way to look up the numbers of the first ``count`` states by their ids."""
        by_slot = np.full(self.slots, BEYOND, np.int32)
        by_slot[self._slots_of(self.ids(0, count))] = np.arange(count)

        def numbers(ids: Array) -> Array:
            self.add_pages_for_modes()
            return by_slot.take(self._slots_of(ids))

        return numbers

    def first_move(self, number: int) -> tuple[int, int]:
        """Return the number of the state that first led to this one, and that move's index."""
        state = self.queue[number]
        edge = self.first_edges[self.pages[state >> PAGE_BITS] + state % PAGE]
        return divmod(edge - FIRST_EDGE, self.board.trees.trees_per_mode)

    def way_to(self, number: int) -> tuple[list[int], list[int]]:
        """Return the ids along the first way to a state, and the index of each move."""
        queue, pages, first_edges = self.queue, self.pages, self.first_edges
        ids, move_indices, each = [queue[number]], [], self.board.trees.trees_per_mode
        while number >= self.starts:
            edge = first_edges[pages[ids[-1] >> PAGE_BITS] + ids[-1] % PAGE]
            number, move_index = divmod(edge - FIRST_EDGE, each)
            ids.append(queue[number])
            move_indices.append(move_index)
        return ids[::-1], move_indices[::-1]


def view(numbers: "array[int]") -> Array:
    """Show an array to numpy with no copy. It cannot grow while the view is kept."""
    return np.frombuffer(numbers, np.int32)
