"""What is worth saying of a puzzle that has a solution, in the order of how much it tells."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property
from itertools import groupby, pairwise
from math import inf
from typing import Literal, NamedTuple, cast

import networkx as nx

from analysis.explanations.arrivals import by_then, first_arrival, goal_cells, mode_in_words
from analysis.explanations.shapes import shape_of
from analysis.routes.difficulty import choices_along
from analysis.routes.distinct_solutions import count_distinct
from analysis.structure.symmetries import Symmetries, symmetries_in_passing
from analysis.survey.aspects import Aspect, lasting_aspect, steadiest_aspect
from analysis.survey.numbering import links_among
from analysis.survey.phrases import (
    count_in_words,
    distance_in_words,
    state_or_way,
    states_in_words,
)
from analysis.survey.survey import Survey, board_of, in_playing_order, optimal_starts, reached_part
from graphs.common.aliases import Cell, State
from graphs.common.errors import TooManyStates
from graphs.common.wording import amount, counted, listed
from graphs.digraph.numbered import NumberedGraph
from graphs.display.naming import state_in_words
from graphs.model.moves import same_cost
from graphs.model.places import cell_of, is_one_piece
from graphs.model.protocols import Remarks
from graphs.model.states import label, short_label
from graphs.solution import Solution

_MOST_TOLD, _FEWEST_INSIGHTS = 5, 2
_FEW_MOVES, _FEW_LETTERS = 12, 130
_SHORTEST_STRETCH, _SHORTEST_STORY = 5, 10
_SELDOM = 0.25
"""The share of a solution's moves up to which it is worth saying that only they change a thing."""
_FEWEST_STAGES = 3
_MOST_STATES, _MOST_ARRANGEMENTS, _MOST_KEYS = 10_000, 30_000, 300
"""The largest graphs on which to run the costly finders, whose time is set against a build's.

Arrangements of several pieces are slower to compile than other states, and a key hides states.
"""


class Facts:
    """What several finders need to know of a graph that has a solution, each worked out once.

    Finders note the figures behind their sentences in ``data``, which is only for the caller.
    """

    def __init__(self, survey: Survey, remarks: Remarks) -> None:
        self.survey, self.remarks = survey, remarks
        self.best = "cheapest" if survey.has_costs else "shortest"
        self.data: dict[str, object] = {
            "optimal_solutions": survey.optimal_solutions,
            "dead_states": len(survey.dead_states),
        }

    @cached_property
    def diagram(self) -> NumberedGraph:
        return reached_part(self.survey)

    @cached_property
    def suits_costly_finders(self) -> bool:
        survey = self.survey
        has_pieces = board_of(survey) and not is_one_piece(survey.puzzle, survey.start)
        most = _MOST_ARRANGEMENTS if has_pieces else _MOST_STATES
        return len(survey.reached) <= (_MOST_KEYS if survey.is_keyed else most)

    @cached_property
    def symmetries(self) -> Symmetries | None:
        """Those that keep the goals."""
        if not self.suits_costly_finders:
            return None
        return symmetries_in_passing(self.survey, keep_start=False)

    @cached_property
    def symmetries_of_play(self) -> Symmetries | None:
        """Those that keep the start too."""
        found, starts = self.symmetries, set(self.survey.starts)
        if found is None or all(set(map(image, starts)) == starts for image in found.generators):
            return found
        return symmetries_in_passing(self.survey, keep_start=True)

    @cached_property
    def shape(self) -> str | None:
        has_one_start = len(self.survey.starts) == 1
        return shape_of(len(self.diagram.states), self.diagram.edges) if has_one_start else None

    @cached_property
    def stages(self) -> Aspect | None:
        """A field that never goes back, where moves have no costs."""
        return None if self.survey.has_costs else lasting_aspect(self.survey, self.diagram)

    @cached_property
    def arrival(self) -> State:
        """The nearest state in which a lone piece is on a goal cell, if there is one."""
        survey = self.survey
        if survey.edit or survey.is_keyed:
            return None
        return first_arrival(survey, goal_cells(survey) or _winning_cell(survey))

    @cached_property
    def distances_from_goal_on(self) -> list[float]:
        """The distances of the states that lie as far as the nearest goal, or further."""
        cost = cast(float, self.survey.cost)
        return [g for g in self.survey.reached.values() if g > cost or same_cost(g, cost)]

    @property
    def arrives_early(self) -> bool:
        cost = cast(float, self.survey.cost)
        return self.arrival is not None and self.survey.reached[self.arrival] < cost

    @property
    def can_be_lost(self) -> bool:
        survey = self.survey
        return bool(survey.fatal_moves) or not set(survey.starts).isdisjoint(survey.dead_states)

    @property
    def has_one_solution(self) -> bool:
        return self.survey.optimal_solutions == 1 and self.survey.is_count_exact


def sentences_on(facts: Facts, *, in_brief: bool) -> list[str]:
    """Give the answer, and then the insights that tell most. Those ``in_brief`` are quick."""
    survey = facts.survey
    opening = [*_answer(facts, in_brief), *_starts(facts)]
    if survey.edit:
        opening.append(f"That is in this graph, which has been edited: {survey.edit}.")
    if not survey.length:
        return opening + (_way_back(facts) if len(survey.starts) == 1 else [])
    is_whole = not in_brief and survey.horizon is None and not survey.is_keyed
    if is_whole:
        facts.data |= _turning_points(survey)
    told: dict[str, str] = {}
    for find, topic, needs, is_filler in FINDERS:
        is_possible = {None: True, "time": not in_brief, "the whole graph": is_whole}[needs]
        is_wanted = topic not in told and (not is_filler or len(told) < _FEWEST_INSIGHTS)
        if is_possible and is_wanted and (sentence := find(facts)):
            told[topic] = sentence
    return [*opening, *told.values()][:_MOST_TOLD]


def _answer(facts: Facts, in_brief: bool) -> list[str]:
    survey = facts.survey
    if not survey.length:
        which = "The" if len(survey.starts) == 1 else "A"
        return [f"{which} start is a goal, so the answer is 0."]
    count, is_exact = survey.optimal_solutions, survey.is_count_exact
    moves = counted(survey.length, "move")
    short, size = "short", f"takes {moves}"
    if survey.has_costs:
        short, size = "cheap", f"costs {amount(cast(float, survey.cost))}, in {moves}"
    answer = f"The {facts.best} solution {size}"
    if count > 1:
        answer += f", and {count_in_words(count, is_exact)} are that {short}"
    elif is_exact:
        answer += f", and no other is as {short}"
    steps = ((state, after) for state, onward in survey.optimal_moves.items() for after in onward)
    if not survey.is_keyed and any(len(survey.move_names(*step)) > 1 for step in steps):
        answer += ", if moves that join the same two states count as one"
    classes, distinct = count, count
    if is_exact and 1 < count < inf and not in_brief and facts.symmetries_of_play:
        with suppress(TooManyStates):
            classes, distinct = count_distinct(survey, facts.symmetries_of_play)
            facts.data["distinct_solutions"] = distinct
    if distinct == count:
        return [f"{answer}."]
    differences = {"in details": classes < count, "by symmetry": distinct < classes}
    ways = listed((way for way, holds in differences.items() if holds), "or")
    if distinct == 1:
        return [f"{answer}, but they differ only {ways}."]
    return [f"{answer}.", f"There are really just {distinct:,}, as the rest differ only {ways}."]


def _starts(facts: Facts) -> list[str]:
    survey, data = facts.survey, facts.data
    if len(survey.starts) == 1:
        return []
    data["winning_starts"] = winners = sum(s in survey.live_states for s in survey.starts)
    starts = f"{len(survey.starts):,} starts{' with different keys' if survey.is_keyed else ''}"
    if survey.horizon is not None:
        return [f"That is from the nearest of {starts}, of which at least {winners:,} can win."]
    to_goal = survey.distances_to_goal
    data["hardest_start"] = hardest = max(
        filter(to_goal.__contains__, survey.starts), key=to_goal.__getitem__
    )
    return [
        f"That is from the nearest of {starts}, of which {winners:,} can win.",
        f"The hardest of them takes {distance_in_words(survey, to_goal[hardest])}: "
        f"{state_in_words(survey.puzzle, hardest, 120)}.",
    ]


def _way_back(facts: Facts) -> list[str]:
    """Say how far a puzzle that is written from its solved state can be scrambled."""
    survey = facts.survey
    if survey.horizon is not None or len(survey.reached) == 1:
        return []
    to_goal, size = survey.distances_to_goal, states_in_words(survey, len(survey.reached))
    hardest = max(filter(to_goal.__contains__, survey.reached), key=to_goal.__getitem__)
    facts.data |= {"hardest_state": hardest, "most_to_goal": to_goal[hardest]}
    dead = len(survey.dead_states)
    sentences = [f"It leads to {size}{f', of which {dead:,} have no way back' if dead else ''}."]
    if to_goal[hardest]:
        most, which = distance_in_words(survey, to_goal[hardest]), state_or_way(survey, hardest)
        example = f", as from {which}" if which else ""
        sentences.append(f"The most that any needs to get back to a goal is {most}{example}.")
    return sentences


def _moves(facts: Facts) -> str | None:
    survey, solution = facts.survey, cast(Solution, facts.survey.solution)
    names = ", ".join(map(label, solution.moves[: _FEW_MOVES + 1]))
    if solution.length > _FEW_MOVES or len(names) > _FEW_LETTERS:
        return None
    # After a sentence on the starts or on an edit, a pronoun would point at that.
    if len(survey.starts) > 1 or survey.edit:
        which = f"{'The' if facts.has_one_solution else 'One'} {facts.best} solution"
    elif survey.optimal_solutions > 1:
        which = "One of them"
    else:
        which = "It" if facts.has_one_solution else "One"
    return f"{which} goes: {names}."


def _own_remarks(facts: Facts) -> str | None:
    return " ".join(facts.remarks.sentences)


def _early_arrival(facts: Facts) -> str | None:
    """Say so if the piece gets to a goal cell before it can win there."""
    if facts.arrival is None:
        return None
    facts.data["first_arrival"] = distance = facts.survey.reached[facts.arrival]
    if not facts.arrives_early or facts.remarks.sentences:
        return None
    reached = f"{by_then(facts.survey, distance)}{mode_in_words(facts.arrival)}"
    return f"A goal cell can be reached {reached}, but that does not win."


def _named_shape(facts: Facts) -> str | None:
    return _size(facts) if facts.shape not in (None, "a tree") else None


def _tree_or_farthest_goal(facts: Facts) -> str | None:
    return _size(facts) if facts.shape or _is_goal_farthest(facts) else None


def _none_farther(facts: Facts) -> str | None:
    return _size(facts) if _is_none_farther(facts) else None


def _bare_size(facts: Facts) -> str | None:
    return None if facts.can_be_lost else _size(facts)  # whose sentence gives the size too


def _is_goal_farthest(facts: Facts) -> bool:
    return len(facts.distances_from_goal_on) == 1 < len(facts.survey.reached) - 2


def _is_none_farther(facts: Facts) -> bool:
    greatest, survey = facts.distances_from_goal_on[-1], facts.survey
    return same_cost(greatest, cast(float, survey.cost)) and len(survey.path) > _FEW_MOVES


def _size(facts: Facts) -> str:
    count = len(facts.survey.reached)
    text = f"There are {counted(count, 'state')}"
    if facts.shape:
        facts.data["shape"] = facts.shape
        text = f"The {count:,} states form {facts.shape}"
        arrows = links_among(count, facts.diagram.edges)
        if facts.shape != "a tree" and (arrows - arrows.T).count_nonzero():
            text += " with one-way moves"
    if _is_goal_farthest(facts):
        return f"{text}, and the goal is the farthest of them."
    return f"{text}, and none is farther than the goal." if _is_none_farther(facts) else f"{text}."


def _symmetry_of_play(facts: Facts) -> str | None:
    found = facts.symmetries_of_play
    if not found or found.order == 1:
        return None
    facts.data["symmetries"] = found.order
    return f"The puzzle is symmetric: {found.description}." if found.description else None


def _symmetry_of_rules(facts: Facts) -> str | None:
    found, of_play = facts.symmetries, facts.symmetries_of_play
    if not found or found.order == 1 or (of_play and of_play.order > 1):
        return None
    facts.data["symmetries"] = found.order
    text = f"Apart from its start, the puzzle is symmetric: {found.description}."
    return text if found.description else None


def _greedy_result(facts: Facts) -> str | None:
    """Play greedily, always making for the soonest change of a field that never goes back."""
    survey, aspect = facts.survey, facts.stages
    if aspect is None:
        return None
    facts.data["greedy_length"] = length = _greedy_length(survey, aspect)
    if length == survey.length:
        return None
    result = "leads to a dead end" if length is None else f"takes {counted(length, 'move')}"
    return f"Making each change of {aspect.name} as soon as possible {result}."


def _times_of_stages(facts: Facts) -> str | None:
    """Tell when a solution makes each change of a field that never goes back."""
    aspect, times = facts.stages, dict[Hashable, int]()
    if aspect is None:
        return None
    for time, state in enumerate(facts.survey.path):
        times.setdefault(aspect.of(state), time)
    if len(times) < _FEWEST_STAGES:
        return None
    names = facts.remarks.names
    called = [names.get((aspect.name, v), f"{aspect.name} {short_label(v, 20)}") for v in times]
    facts.data["stage_times"] = timed = dict(zip(called[1:], list(times.values())[1:]))
    legs = [end - begin for begin, end in pairwise(times.values())]
    longest = legs.index(max(legs))
    return (
        f"{'The' if facts.has_one_solution else 'One'} shortest solution reaches "
        f"{listed(f'{name} at {time}' for name, time in timed.items())}; its longest leg, "
        f"to {called[longest + 1]}, takes {counted(legs[longest], 'move')}."
    )


def _forced_stretch(facts: Facts) -> str | None:
    """Find the longest stretch on which every best solution has no choice but to step back."""
    survey = facts.survey
    if facts.shape in ("a path", "a cycle") or survey.has_costs:
        return None
    crowds = Counter(survey.reached[state] for state in survey.optimal_moves)
    is_forced = [
        len(choices) == 1 == crowds[time] == crowds[max(time - 1, 0)]
        for time, choices in enumerate(choices_along(survey.graph, survey.path))
    ]
    runs = [list(run) for on, run in groupby(range(len(is_forced)), is_forced.__getitem__) if on]
    run = max(runs, key=len, default=[])
    if len(run) < max(_SHORTEST_STRETCH, len(is_forced) / 3):
        return None
    moves = f"moves {run[0] + 1} to {run[-1] + 1}"
    return f"On a shortest solution, {moves} are forced, short of stepping back."


def _seldom_changed(facts: Facts) -> str | None:
    """Name a piece or a field that every best solution changes just as seldom."""
    survey, length = facts.survey, cast(int, facts.survey.length)
    if length < _SHORTEST_STORY or survey.optimal_solutions == inf or facts.remarks.sentences:
        return None
    if facts.stages or not facts.suits_costly_finders:
        return None
    name, value_of, verb = steadiest_aspect(
        survey.puzzle, facts.diagram.states, facts.diagram.edges
    )
    fewest, most = _changes_on_best_ways(survey, value_of)
    if not 0 < fewest == most <= length * _SELDOM:
        return None
    often = {1: "once", 2: "twice"}.get(most, f"{most} times")
    name = f"the field {name}" if name.isidentifier() else name
    which = "the" if facts.has_one_solution else "every"
    return f"In {which} {facts.best} solution, {name} {verb} only {often}."


def _risk(facts: Facts) -> str | None:
    survey = facts.survey
    if not facts.can_be_lost:
        return None
    known = "at least " if survey.horizon is not None else ""
    states = states_in_words(survey, len(survey.reached))
    text = f"The game can be lost: from {known}{len(survey.dead_states):,} of its {states} "
    text += "no goal can be reached"
    if survey.fatal_moves and survey.horizon is None:
        facts.data["first_fatal_move"] = state, move, _ = survey.fatal_moves[0]
        number = survey.moves_before_winning[state] + 1
        text += f", and the soonest way to lose is move {number}, “{short_label(move, 30)}”"
        if (number > 1 or len(survey.starts) > 1) and (place := state_or_way(survey, state)):
            text += f" from {place}"
            text += " or its like" if survey.is_keyed else ""
    return f"{text}."


class Finder(NamedTuple):
    """One kind of sentence. Of those on a ``topic``, only the first that is found is told."""

    find: Callable[[Facts], str | None]
    topic: str
    needs: Literal["time", "the whole graph"] | None = None
    is_filler: bool = False
    """Whether it tells so little that it is said only where there is little else."""


FINDERS = (
    Finder(_moves, "moves"),
    Finder(_own_remarks, "remarks"),
    Finder(_early_arrival, "arrival"),
    Finder(_named_shape, "size", "the whole graph"),
    Finder(_times_of_stages, "stages", "the whole graph"),
    Finder(_greedy_result, "greed", "the whole graph"),
    Finder(_risk, "risk"),
    Finder(_symmetry_of_play, "symmetry", "time"),
    Finder(_tree_or_farthest_goal, "size", "the whole graph"),
    Finder(_forced_stretch, "choice", "the whole graph"),
    Finder(_symmetry_of_rules, "symmetry", "time"),
    Finder(_none_farther, "size", "the whole graph"),
    Finder(_seldom_changed, "slow part", "the whole graph"),
    Finder(_bare_size, "size", "the whole graph", is_filler=True),
)


def _greedy_length(survey: Survey, aspect: Aspect) -> int | None:
    """Go to the nearest goals or changes, again and again, keeping every state that ties.

    Return the number of moves, or None for a dead end.
    """
    successors, goals, moves = dict(survey.graph.adjacency()), set(survey.goals), 0
    layer = list(survey.starts)
    seen = set(layer)
    while layer and goals.isdisjoint(layer):
        moves += 1
        steps = [
            (value, after)
            for state, value in zip(layer, map(aspect.of, layer))
            for after in successors[state]
            if after not in seen
        ]
        changes = [after for value, after in steps if value != aspect.of(after)]
        wins = [after for _, after in steps if after in goals]
        layer = list(dict.fromkeys(wins or changes or [after for _, after in steps]))
        seen = set(layer) if changes else seen
        seen.update(layer)
    return moves if layer else None


def _changes_on_best_ways(survey: Survey, value_of: Callable[[State], Hashable]) -> tuple[int, int]:
    """Count the fewest and the most changes of a value that any optimal solution makes."""
    values = {state: value_of(state) for state in survey.optimal_moves}
    fewest, most = dict[State, int](), dict[State, int]()
    for state in reversed(in_playing_order(survey)):
        steps = [(after, values[after] != values[state]) for after in survey.optimal_moves[state]]
        fewest[state] = min((fewest[after] + change for after, change in steps), default=0)
        most[state] = max((most[after] + change for after, change in steps), default=0)
    starts = optimal_starts(survey)
    return min(map(fewest.__getitem__, starts)), max(map(most.__getitem__, starts))


def _winning_cell(survey: Survey) -> list[Cell]:
    """Return the cell on which a lone piece wins, if there is just one."""
    if not (board_of(survey) and is_one_piece(survey.puzzle, survey.start)):
        return []
    cells = {cell_of(survey.puzzle, goal) for goal in survey.goals}
    return list(cells) if len(cells) == 1 else []


def _turning_points(survey: Survey) -> dict[str, object]:
    """Find a solution's first move that cannot be undone, and its longest run with no choice."""
    G, path = survey.graph, survey.path
    can_return = {path[0], *nx.ancestors(G, path[0])}
    runs = groupby(choices_along(G, path), lambda choices: len(choices) == 1)
    return {
        "point_of_no_return": next((k for k, s in enumerate(path) if s not in can_return), None),
        "longest_forced_stretch": max((len(list(r)) for forced, r in runs if forced), default=0),
    }
