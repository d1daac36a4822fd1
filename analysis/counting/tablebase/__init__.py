"""Every position of a puzzle, solved once."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import inf
from pathlib import Path
from random import Random

import numpy as np

from analysis.counting.tablebase.building import table_by_columns, table_by_states
from analysis.counting.tablebase.files import load_table, save_table
from analysis.counting.tablebase.hints import save_hints
from analysis.counting.tablebase.table import DistanceTable
from graphs.common.aliases import Parents, PathLike, State
from graphs.common.budget import Budget
from graphs.common.meter import within_limits
from graphs.common.traversal import path_to
from graphs.common.wording import amount, brief, counted
from graphs.model.moves import same_cost, weighted_moves_of
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.rules.given import read_state
from graphs.rules.record import rerouted
from graphs.rules.rules_for import rules_for
from graphs.solution import Solution, play_along

_OTHER_FORMATS = """csv tsv txt md xls xlsx ods parquet feather arrow h5 hdf5 npy mat pkl pickle
    joblib jsonl ndjson js py yaml yml toml xml html sql sqlite sqlite3 db gz bz2 xz tar graphml
    gexf dot png svg pdf"""


class Tablebase(Mapping[State, float]):
    """A read-only mapping from each state that the start reaches to its distance to a goal.

    A dead state's distance is infinite, and any other state is a KeyError. ``analysis.tablebase``
    makes one, and ``solve`` takes it as ``heuristic=``.

    Attributes
    ----------
    puzzle
        The puzzle whose rules it follows.
    """

    def __init__(self, puzzle: Puzzle, table: DistanceTable) -> None:
        self.puzzle, self._table = puzzle, table

    def __getitem__(self, state: State) -> float:
        return self._find(state)[1]

    def __iter__(self) -> Iterator[State]:
        return map(self._table.state, range(len(self)))

    def __len__(self) -> int:
        return len(self._table.keys)

    def __repr__(self) -> str:
        live = [distance for distance in self._table.distances if distance != inf]
        reach = f"at most {amount(live[-1])} from a goal" if live else "none of which can win"
        dead = int(self._counts()[-1]) if live and inf in self._table.distances else 0
        lost = f", but for {dead:,} dead" if dead else ""
        return f"<Tablebase of {counted(len(self), 'state')}, {reach}{lost}>"

    def _find(self, given: State) -> tuple[State, float]:
        """Look a state up as it is, or else as a user may type it."""
        with suppress(TypeError):  # such as a list, which cannot be hashed
            if (distance := self._table.distance(given)) is not None:
                return given, distance
        with suppress(TypeError, ValueError):
            state = read_state(self.puzzle, given, "the state")
            if (distance := self._table.distance(state)) is not None:
                return state, distance
        raise KeyError(f"the start does not reach {brief(given)}")

    def _own(self, given: State) -> State:
        """Return a state with the puzzle's own records in it, where plain tuples may be given."""
        code = self._table.code
        return code.state(code.key(self._find(given)[0]))

    def _counts(self) -> list[int]:
        counts = np.bincount(self._table.ranks, minlength=len(self._table.distances))
        return list(map(int, counts))

    @property
    def layers(self) -> tuple[int, ...] | dict[float, int]:
        """The number of states at 0 moves from a goal, at 1, and so on. With costs, a dict."""
        counts = dict(zip(self._table.distances, self._counts()))
        counts.pop(inf, None)
        if not self._table.has_costs:
            return tuple(counts.values())
        alike: list[list[float]] = []  # sums of floats may differ in their last bits
        for distance in counts:
            if alike and same_cost(distance, alike[-1][0]):
                alike[-1].append(distance)
            else:
                alike.append([distance])
        return {
            min(each, key=lambda d: len(str(d))): sum(map(counts.__getitem__, each))
            for each in alike
        }

    def best_moves(self, state: State) -> list[str]:
        """Find the moves that begin a shortest way to a goal.

        Parameters
        ----------
        state
            The state to move from.

        Returns
        -------
        list of str
            Their names. A goal or a dead state has none.
        """
        return [name for name, _ in self._best_steps(self._own(state), self)]

    def _best_steps(
        self, state: State, distances: Mapping[State, float]
    ) -> list[tuple[str, State]]:
        distance = distances[state]
        if distance == inf or self.puzzle.is_goal(state):
            return []
        return [
            (name, after)
            for name, after, cost in weighted_moves_of(self.puzzle)(state)
            if after != state
            and (rest := distances[after]) != inf
            and same_cost(rest + cost, distance)
        ]

    def solve(self, state: State = None) -> Solution | None:
        """Follow best moves to a goal.

        Parameters
        ----------
        state
            The state to begin in. By default, the puzzle's start.

        Returns
        -------
        Solution or None
            A shortest solution or, with costs, a cheapest. None for a dead state.
        """
        first = self._own(self.puzzle.start if state is None else state)
        parents: Parents = {first: None}
        stack = [first]
        while stack:  # only moves that cost nothing can make this turn back
            if self.puzzle.is_goal(state := stack.pop()):
                return play_along(rerouted(self.puzzle, first), path_to(state, parents))
            for _, after in reversed(self._best_steps(state, self)):
                if after not in parents:
                    parents[after] = state
                    stack.append(after)
        if self[first] != inf:
            raise ValueError(f"the rules do not lead from {brief(first)} as the tablebase says")
        return None

    def sample(self, distance: float, k: int = 1, seed: int | Random | None = None) -> list[State]:
        """Draw different states that lie just so far from a goal.

        Parameters
        ----------
        distance
            The moves, or the cost, of their best solutions. ``math.inf`` gives dead states.
        k
            How many to draw.
        seed
            A number, or a ``random.Random``.

        Returns
        -------
        list
            The states. If there are fewer than ``k``, a ValueError says how many there are.
        """
        ranks = [
            rank
            for rank, known in enumerate(self._table.distances)
            if known == distance or same_cost(known, distance)
        ]
        places = np.flatnonzero(np.isin(self._table.ranks, ranks))
        if not 0 <= k <= len(places):
            raise ValueError(f"cannot draw {k} of {counted(len(places), 'state')} at {distance}")
        rng = seed if isinstance(seed, Random) else Random(seed)
        return [self._table.state(places[n]) for n in rng.sample(range(len(places)), k)]

    def save(self, path: PathLike) -> None:
        """Write one file, as its suffix says. If that fails, an old file stays whole.

        Parameters
        ----------
        path
            A name that ends in ``.npz``, for ``load``. That file holds no pickle. Or one that ends
            in ``.json``, for a game in another language: each state, its distance and best moves.

        Raises
        ------
        TypeError
            If a state holds anything but numbers, text, None, tuples, frozensets and records.
        """
        suffix = Path(path).suffix.lower()
        if suffix[1:] in _OTHER_FORMATS.split():
            raise ValueError(
                f"a tablebase is saved as .npz or .json, and not as {suffix}: for a table in "
                "another format, use analysis.to_frame"
            )
        if suffix != ".json":
            save_table(self._table, self.puzzle, path)
            return
        distances = dict(zip(self, distances_in(self)))
        entries = (
            (state, far, [name for name, _ in self._best_steps(state, distances)])
            for state, far in distances.items()
        )
        save_hints(entries, path)

    @classmethod
    def load(
        cls, path: PathLike, puzzle: Puzzle, *, trust: bool = False, max_states: int | None = None
    ) -> "Tablebase":
        """Read a saved tablebase, and check every entry against the rules.

        That takes about as long as building it, unless the puzzle is built in and is the saved one.

        Parameters
        ----------
        path
            A file that ``save`` wrote. Nothing in it is run.
        puzzle
            The same rules and goal, from any start that the file holds.
        trust
            Check only about 1,000 entries, as a game may that ships its rules and its table
            together. A grid with other rows than those that were saved is still checked in full.
        max_states
            The most states to read. By default 30 million, in up to 1 GB.

        Returns
        -------
        Tablebase
            The same mapping.

        Raises
        ------
        ValueError
            If the file is damaged, or the rules contradict it.
        """
        require_puzzle(puzzle)
        return cls(puzzle, load_table(path, puzzle, Budget.of(max_states), trust=trust))


def distances_in(hints: Tablebase) -> list[float]:
    """List the distances in the order of the states, with no lookups."""
    return list(map(hints._table.distances.__getitem__, hints._table.ranks.tolist()))


def tablebase(
    puzzle: Puzzle, *, vectorized: bool = False, max_states: int | None = None
) -> Tablebase:
    """Find the distance to the nearest goal from every state that the start reaches.

    Parameters
    ----------
    puzzle
        Any puzzle. No graph is built.
    vectorized
        As for ``census``. The search then runs from the goals, so they must be listed, and the
        puzzle must be declared ``reversible`` and have no costs.
    max_states
        The most states to hold. By default 4 million, or 30 million if vectorized.

    Returns
    -------
    Tablebase
        A mapping from a state to its distance, which gives best moves and can be saved.

    Examples
    --------
    >>> hints = analysis.tablebase(graphs.SlidingTiles("1 2 3 / 4 5 0"))
    >>> hints
    <Tablebase of 360 states, at most 21 from a goal>
    >>> hints["1 2 3 / 0 4 5"], hints.best_moves("1 2 3 / 0 4 5")
    (2, ['right'])
    """
    rules, budget = rules_for(puzzle), Budget.of(max_states)
    if not vectorized:
        return Tablebase(puzzle, table_by_states(rules, budget))
    with within_limits():
        return Tablebase(puzzle, table_by_columns(puzzle, budget))
