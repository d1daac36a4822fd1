"""Where a player can lose."""

from analysis.survey.survey import (
    Subject,
    survey_of,
)
from graphs.common.aliases import State


def dead_states(G: Subject) -> list[State]:
    """Find the states that a player can reach, and from which no goal can be reached.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list
        The states, nearest first. In a graph that was cut short, only those that are surely dead.

    Examples
    --------
    >>> roads = {"a": ["b", "x"], "b": ["a", "c"]}
    >>> walk = graphs.from_successors("a", roads, "c")
    >>> analysis.dead_states(walk)
    ['x']
    """
    return list(survey_of(G).dead_states)


def fatal_moves(G: Subject) -> list[tuple[State, str, State]]:
    """Find the moves that lose a game which could still be won.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``.

    Returns
    -------
    list of tuple
        ``(state, move, dead_state)`` for each, soonest first. In a graph that was cut short, only
        those that surely lose.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> state, move, _ = analysis.fatal_moves(cube)[0]
    >>> state.row, state.col, move
    (4, 2, 'north')
    """
    return list(survey_of(G).fatal_moves)
