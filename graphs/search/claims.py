"""Comparing what a user vouches for with a plain search, as far as that is cheap.

A key, a heuristic, ``reversible``, ``goal_states`` and ``is_hopeless`` are such claims.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from math import inf
from typing import Any, NamedTuple

from graphs.compile.budget import UNLIMITED, Budget
from graphs.model.aliases import Parents, State
from graphs.model.moves import same_cost, weighted_moves_of
from graphs.model.protocols import is_built_in, is_hopeless
from graphs.model.puzzle import Puzzle
from graphs.model.states import label
from graphs.search.dijkstra import cheapest_first
from graphs.search.methods import A_HEURISTIC, METHODS
from graphs.search.options import Options
from graphs.search.problem import Problem, Space, path_to
from graphs.search.solution import Solution, play_along, size_in_words

MOST_STATES, _MOST_MOVES = 3_000, 30_000
_MOST_TOLD = 40

HOPELESS_HEURISTIC = "the heuristic is wrongly infinite"
FALSE_KEY = "the key merges states that differ"


class PlainSearch(NamedTuple):
    """What a search that relies on no claim has found."""

    better_path: list[State] | None
    is_conclusive: bool
    """False if it gave up first."""


class _GaveUp(Exception):
    pass


def plain_search(
    starts: Sequence[State],
    moves: Callable[[State], Iterable[Any]],
    is_goal: Callable[[State], bool],
    cost: float = inf,
) -> PlainSearch:
    """Look for a goal that costs less than ``cost``. No limit of the caller's is charged."""
    parents: Parents = {}
    tried = count()

    def few_moves(state: State) -> Iterator[Any]:
        for move in moves(state):
            if next(tried) > _MOST_MOVES or len(parents) > MOST_STATES:
                raise _GaveUp
            yield move

    try:
        with Budget(UNLIMITED) as budget:
            budget.watch(parents)
            for state, g in cheapest_first(Space(starts, few_moves, budget), parents):
                if g >= cost or (cost < inf and same_cost(g, cost)):
                    break
                if is_goal(state):
                    return PlainSearch(path_to(state, parents), True)
    except Exception:  # the rules, too, need not cope with states that a claim rules out
        return PlainSearch(None, False)
    return PlainSearch(None, True)


def search_by_rules(rules: Puzzle, starts: Sequence[State], cost: float = inf) -> PlainSearch:
    return plain_search(starts, weighted_moves_of(rules), rules.is_goal, cost)


def refutation(claim: str, lost: Solution) -> ValueError:
    """Make the error for a claim by which a search would have missed this solution."""
    return ValueError(
        f"{claim}, for it loses a solution of {size_in_words(lost)}: {_abridged(lost.moves)}"
    )


def _abridged(moves: list[str]) -> str:
    return ", ".join(map(label, moves[:_MOST_TOLD])) + (", ..." if moves[_MOST_TOLD:] else "")


def rests_on_users_heuristic(problem: Problem, options: Options, found: Solution | None) -> bool:
    """Say whether "no solution", or "none is shorter", holds only if a user's heuristic does."""
    if METHODS[options.method].needs != A_HEURISTIC or (found and not found.is_shortest):
        return False
    return options.heuristic is not None or not is_built_in(problem.puzzle, "heuristic")


def is_surely_hopeless(puzzle: Puzzle) -> bool:
    """Say whether a puzzle's ``is_hopeless`` is true of its start, and refuse it if it is wrong."""
    if not is_hopeless(puzzle, puzzle.start):
        return False
    if is_built_in(puzzle, "is_hopeless"):
        return True
    if path := search_by_rules(puzzle, [puzzle.start]).better_path:
        raise refutation("is_hopeless is wrong about the start", play_along(puzzle, path))
    return True
