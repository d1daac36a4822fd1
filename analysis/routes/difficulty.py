"""Where a player has to choose, and how hard it is to choose well by luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import inf, log2

from analysis.survey.survey import (
    Subject,
    Survey,
    in_playing_order,
    optimal_starts,
    real_survey,
    require_all_optimal,
)
from graphs.common.aliases import State
from graphs.common.containers import Graph
from graphs.common.errors import TooManyStates


@dataclass(frozen=True)
class Difficulty:
    """Exact measures of a state graph, which claim nothing about human players.

    A *choice* is a next state other than the present one and the one just left.

    Attributes
    ----------
    length
        The moves in a shortest solution. If there is none, this and the others are None.
    bits
        -log2 of the chance that a player who picks evenly among the choices plays an optimal game.
    decisions
        The steps of the solution that ``solve`` gives at which there is more than one choice.
    risky_decisions
        How many of those have a choice that loses the game.
    """

    length: int | None
    bits: float | None
    decisions: int | None
    risky_decisions: int | None


def difficulty(G: Subject) -> Difficulty:
    """Measure how much deciding a puzzle takes.

    Parameters
    ----------
    G
        A whole state graph, a puzzle or a ``Survey``.

    Returns
    -------
    Difficulty
        The length, the bits of luck that an optimal game takes, and the decisions on the way.

    Examples
    --------
    >>> round(analysis.difficulty(graphs.state_graph(graphs.Monocycle.examples()[1])).bits, 2)
    59.04
    """
    return _difficulty_of(real_survey(G))


def _difficulty_of(survey: Survey) -> Difficulty:
    G, path = survey.graph, require_all_optimal(survey).path
    if not path:
        return Difficulty(None, None, None, None)
    forks = [options for options in choices_along(G, path) if len(options) > 1]
    if not set(survey.unknown_states).isdisjoint(chain(*forks)):
        raise TooManyStates(
            "whether some choices lose the game is unknown, as the graph holds only a part of the "
            "puzzle: build it to a greater depth"
        )
    dead = set(survey.dead_states)
    risky = sum(not dead.isdisjoint(options) for options in forks)
    return Difficulty(len(path) - 1, bits_of(survey), len(forks), risky)


def choices_along(G: Graph, path: Sequence[State]) -> list[list[State]]:
    steps = zip([None, *path], path[:-1])
    return [
        [after for after in G[state] if after not in {state, before}] for before, state in steps
    ]


def bits_of(survey: Survey) -> float:
    """Measure the luck that an optimal game takes, in a graph that has one."""
    if survey.optimal_solutions == inf:
        raise ValueError("bits have no meaning where moves that cost nothing go in a circle")
    onward = survey.optimal_moves
    # Logarithms of the chance to be at a state, by the state just left, for they get very small.
    chances: defaultdict[State, dict[State, float]] = defaultdict(dict)
    for start in optimal_starts(survey):
        chances[start][None] = -log2(len(survey.starts))
    winning: list[float] = []
    for state in in_playing_order(survey):
        arrivals = chances.pop(state)
        if not onward[state]:
            winning += arrivals.values()
            continue
        others = set(survey.graph[state]) - {state}
        shares = [c - log2(len(others) - (last in others)) for last, c in arrivals.items()]
        share = _log_sum(shares)
        for after in onward[state]:
            chances[after][state] = share
    return abs(_log_sum(winning))


def _log_sum(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + log2(sum(2 ** (log - most) for log in logs))
