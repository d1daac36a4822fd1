"""Why the answer is what it is."""

import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, TypeAlias

import networkx as nx
import numpy as np
from scipy import ndimage

from analysis.questions.survey import Survey
from graphs.model.aliases import Cell, State
from graphs.model.graph import Graph
from graphs.model.look import Look, is_on
from graphs.model.places import cell_of, cells_under, first_piece, is_one_piece, look_of
from graphs.model.protocols import HasRemarks, offers
from graphs.model.puzzle import Puzzle
from graphs.model.remarks import Remarks
from graphs.model.states import label
from graphs.model.wording import counted, figure, listed

Verdict: TypeAlias = Literal[
    "solvable", "walled off", "cut off by the rules", "wrong state", "no goal", "edited"
]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A few ``sentences``, the ``data`` behind them, and a ``verdict``.

    The verdict is ``"solvable"``, or the reason why not: ``"walled off"``, ``"cut off by the
    rules"``, ``"wrong state"`` (the place is reached, but never as required), ``"edited"`` (the
    graph lacks something that the rules allow), or ``"no goal"`` where there is no place to name.
    """

    verdict: Verdict
    sentences: tuple[str, ...]
    data: dict[str, Any]

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def __repr__(self) -> str:
        return textwrap.fill(str(self), 88)

    def _repr_html_(self) -> str:
        # The classes keep Jupyter from reading a pair of $ as mathematics.
        return f'<p class="tex2jax_ignore mathjax_ignore">{escape(str(self))}</p>'


def explain(G: Graph) -> Explanation:
    """Say why the shortest solution is as long as it is, or why there is none.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    Explanation
        A few sentences, a verdict, and the data behind them.

    Examples
    --------
    >>> explain(graphs.state_graph(graphs.Monocycle("S#T"))).verdict
    'walled off'
    """
    survey = Survey(G)
    data = {"length": survey.length, "states": len(survey.distances)}
    if survey.length is None and (edit := _missing_from_graph(survey)):
        return Explanation("edited", ("No goal can be reached in this graph.", edit), data)
    puzzle = survey.puzzle
    remarks = puzzle.remarks(survey.distances) if offers(puzzle, HasRemarks) else Remarks([])
    account = _unsolvable if survey.length is None else _solvable
    verdict, sentences, facts = account(survey, remarks)
    return Explanation(verdict, tuple(sentences), {**data, **facts, **remarks.data})


_Account: TypeAlias = tuple[Verdict, list[str], dict[str, Any]]


def _solvable(survey: Survey, remarks: Remarks) -> _Account:
    count, dead = survey.optimal_solutions, len(survey.dead_states)
    facts: dict[str, Any] = {"optimal_solutions": count, "dead_states": dead}
    if not survey.length:
        return "solvable", ["The start is a goal, so the answer is 0."], facts
    others = "no other is as short" if count == 1 else f"{figure(count)} are that short"
    sentences = [f"The shortest solution takes {counted(survey.length, 'move')}, and {others}."]
    arrival = _first_arrival(survey, _goal_cells(survey))
    if arrival is not None:
        facts["first_arrival"] = survey.distances[arrival]
    if remarks.sentences:
        sentences += remarks.sentences
    elif arrival is not None and survey.distances[arrival] < survey.length:
        sentences.append(
            f"A goal cell is first reached at {survey.distances[arrival]}, "
            f"but in the state {label(arrival)}, which does not win."
        )
    else:
        nearer = sum(distance < survey.length for distance in survey.distances.values())
        sentences.append(f"Fewer moves reach {counted(nearer, 'state')}, and no goal.")
    return "solvable", [*sentences, _risk(survey)], facts


def _risk(survey: Survey) -> str:
    dead, states = len(survey.dead_states), len(survey.distances)
    if not dead:
        return (
            f"The game cannot be lost: a goal can be reached from all {counted(states, 'state')}."
        )
    before_winning = nx.descendants(
        nx.restricted_view(survey.graph, survey.goals, []), survey.start
    )
    if before_winning.isdisjoint(survey.dead_states):
        return f"The game cannot be lost: its {counted(dead, 'dead state')} can only follow a win."
    return f"The game can be lost: from {dead:,} of its {states:,} states no goal can be reached."


def _unsolvable(survey: Survey, remarks: Remarks) -> _Account:
    opening = f"There is no solution: the start leads to {counted(len(survey.distances), 'state')}"
    sentences = [f"{opening}, and no goal.", *remarks.sentences]
    look, targets = look_of(survey.puzzle), list(remarks.targets or _goal_cells(survey))
    if look is None or not targets:
        stuck = sum(not survey.graph[state] for state in survey.distances)
        depth = max(survey.distances.values())
        ending = f" or end in {counted(stuck, 'state')} with no move" if stuck else ""
        sentences.append(
            f"Nothing new appears after {counted(depth, 'move')}: "
            f"play can only go in circles{ending}."
        )
        return "no goal", sentences, {"depth": depth, "stuck_states": stuck}

    facts: dict[str, Any] = {"targets": targets}
    where = listed(targets[:4], "or") + (" and others" if len(targets) > 4 else "")
    arrival = None if remarks.targets else _first_arrival(survey, targets)
    if arrival is not None:
        facts["first_arrival"] = survey.distances[arrival]
    if arrival is not None or remarks.arrived:
        if remarks.sentences or arrival is None:
            sentences.append(f"So {where} is within reach, but never in the required state.")
        else:
            sentences.append(
                f"The goal cell {where} is reached at {survey.distances[arrival]}, "
                f"as {label(arrival)}, but never in the required state."
            )
        return "wrong state", sentences, facts
    visited = {cell_of(survey.puzzle, state) for state in survey.distances}
    if _is_walled_off(look, visited, targets):
        sentences.append(f"The cell {where} is walled off: no chain of free cells leads there.")
        return "walled off", sentences, facts
    sentences.append(
        f"Free cells lead to {where}, but it is cut off by the rules, "
        f"under which the piece visits only {counted(len(visited), 'cell')}."
    )
    return "cut off by the rules", sentences, facts


def _goal_cells(survey: Survey) -> Collection[Cell]:
    """The cells that the piece itself must get to. Boxes to push there are another matter."""
    look = look_of(survey.puzzle)
    return look.goals if look and is_one_piece(survey.puzzle, survey.start) else []


def _first_arrival(survey: Survey, cells: Collection[Cell]) -> State:
    """The nearest state in which any part of the piece is on one of the cells."""
    wanted = set(cells)
    for state in survey.distances if wanted else ():
        if wanted.intersection(cells_under(first_piece(survey.puzzle, state))):
            return state
    return None


def _is_walled_off(look: Look, visited: Collection[Cell], targets: Collection[Cell]) -> bool:
    is_free = np.array([[not look.tiles[char].wall for char in row] for row in look.rows])
    rooms, _ = ndimage.label(is_free)

    def rooms_of(cells: Collection[Cell]) -> set[int]:
        return {rooms[cell] for cell in cells if is_on(look, cell) and rooms[cell]}

    return rooms_of(visited).isdisjoint(rooms_of(targets))


def _missing_from_graph(survey: Survey) -> str | None:
    """Blaming the board or the rules would be unsound if an edit is the cause."""
    if not survey.distances:
        return "Its start has been removed."
    if not isinstance(survey.puzzle, Puzzle):
        return None
    for state in survey.distances:
        if survey.puzzle.is_goal(state):
            return f"It has been edited: by the rules, {label(state)} is a goal."
        for move, after in survey.puzzle.moves(state):
            if after not in survey.distances:
                return f"It has been edited: the rules allow {move!r} from {label(state)}."
    return None
