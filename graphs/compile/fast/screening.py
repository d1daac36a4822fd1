"""Telling, without a search, that one changed tile leaves a board's answer as it is."""

from collections import defaultdict

import numpy as np

from graphs.common.aliases import Cell
from graphs.common.containers import Array
from graphs.compile.exploration import BEYOND
from graphs.compile.fast.decision_trees import GOAL_TEST, NO, YES
from graphs.compile.fast.search import Search
from graphs.compile.fast.sharing import rules_identity
from graphs.model.moves import moves_of
from graphs.model.step_rules import BoardRules, counting_reads, landmarks_of, tiles_around
from graphs.solution import Solution, cost_of

_MOST_NEW_STATES = 300


class EditScreen:
    """Screens the edits of a board, so that only those that may matter are solved again.

    An edit matters only to the states that read its cell before the goal is found. If it gives
    those no new move, no solution gets shorter. If it also spares one shortest solution, the answer
    gets no longer.
    """

    def __init__(self, search: Search, solution: Solution | None) -> None:
        self._board, self.cost = search.board, cost_of(solution)
        self._moves, self._states = (solution.moves, solution.states) if solution else ([], [])
        self._numbers = search.table.numbering(search.done)
        ids = search.table.ids(0, search.done)
        self._ids = ids[np.argsort(ids & self._board.place_mask, kind="stable")]
        self._places = self._ids & self._board.place_mask
        self._leaves = self._board.known_leaves(self._ids)
        self._steps_at: defaultdict[int, list[int]] = defaultdict(list)
        """For each place, the times at which the solution moves on from it."""
        for time, state in enumerate(self._states[:-1]):
            self._steps_at[self._board.numbering.place(*state[:2])].append(time)

    def keeps_cost(self, edited: BoardRules, cell: Cell) -> bool:
        """Say whether a copy with another tile on one cell surely has the same ``cost``."""
        board, before = self._board, self._board.puzzle
        if rules_identity(edited) != rules_identity(before) or edited.start != before.start:
            return False
        if repr(landmarks_of(edited)) != repr(landmarks_of(before)):
            return False
        # With no rules_key, the rules might use anything that they derive from the whole board.
        is_promised = rules_identity(before) is not None
        if not (is_promised or board.trees.hold_for(edited)):
            return False
        place = board.numbering.place(*cell)
        old_tile = board.tiles[place]
        try:
            board.puzzle = edited
            board.tiles[place] = board.trees.tile_id(tiles_around(edited, cell)(0, 0))
            return self._is_harmless(edited, place)
        except Exception:  # raised for a state that the edited board may never reach
            return False
        finally:
            board.puzzle, board.tiles[place] = before, old_tile

    def _is_harmless(self, edited: BoardRules, place: int) -> bool:
        readers = np.array([place - offset for offset in self._board.trees.offsets], np.intp)
        bounds = zip(*(self._places.searchsorted(readers, side) for side in ("left", "right")))
        rows = np.concatenate([np.arange(0), *(np.arange(*pair) for pair in bounds)])
        leaves = self._answers(self._ids[rows])
        gains = ((leaves != self._leaves[rows]) & (leaves != NO)).any(axis=1)
        if self.cost is None:
            return self._lead_to_no_goal(self._ids[rows[gains]])
        moves, states = self._moves, self._states
        times = (time for reader in readers.tolist() for time in self._steps_at.get(reader, ()))
        # A move whose cost has changed has another leaf, and so counts as a gain.
        is_spared = all((moves[t], states[t + 1]) in moves_of(edited)(states[t]) for t in times)
        return not gains.any() and is_spared and edited.is_goal(states[-1])

    def _lead_to_no_goal(self, ids: Array) -> bool:
        """Say whether the moves from these states soon run back into those of a lost board."""
        new: set[int] = set()
        while len(ids) and len(new) <= _MOST_NEW_STATES:
            leaves = self._answers(ids)
            if (leaves[:, GOAL_TEST] == YES).any():
                return False
            targets = (ids[:, None] + self._board.trees.jumps.array.take(leaves)).ravel()
            fresh = set(targets[self._numbers(targets) == BEYOND].tolist()) - new
            new |= fresh
            ids = np.array(sorted(fresh), np.intp)
        return not len(ids)

    def _answers(self, ids: Array) -> Array:
        leaves = self._board.known_leaves(ids)
        self._board.fill_in(leaves, ids, counting_reads)
        return leaves
