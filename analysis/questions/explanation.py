"""Why the answer is what it is."""

import textwrap
from collections.abc import Collection, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice, product
from math import inf, prod
from typing import Any, Literal, NamedTuple, TypeAlias, cast

import networkx as nx
import numpy as np
from scipy import ndimage

from analysis.questions.difficulty import choices_along
from analysis.questions.distinct import count_distinct
from analysis.questions.invariants import Invariant, invariants, value_in_words
from analysis.questions.phrases import count_in_words, distance_in_words
from analysis.questions.rooms import Rooms
from analysis.questions.survey import Subject, Survey, board_of, by_moves, survey_of
from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted, unless_rules_need
from graphs.compile.budget import MAX_GRAPH_STATES
from graphs.display.notebook import image_html, text_html
from graphs.display.thumbnails import ShowsThumbnail, sketch_of
from graphs.fast import SharedTrees
from graphs.model.aliases import Cell, State
from graphs.model.board_rules import counting_reads, placed, plays_by_step, tiles_around
from graphs.model.errors import TooManyStates, advising_only
from graphs.model.look import Look, is_on, neighbors, tiles_in
from graphs.model.naming import state_in_words
from graphs.model.places import cell_of, footprint, is_one_piece
from graphs.model.protocols import (
    HasGoalStates,
    HasRemarks,
    Remarks,
    can_rely_on,
    goal_states_of,
    is_hopeless,
    is_reversible,
)
from graphs.model.puzzle import Puzzle, as_state, is_puzzle, require_puzzle
from graphs.model.states import field_in_words, fields, short_label
from graphs.model.wording import amount, counted, listed
from graphs.search.building import state_graph
from graphs.search.diagnosis import missing_goal
from graphs.search.on_graphs import warn_of_chance
from graphs.search.solution import Solution, size_in_words
from graphs.search.solving import solve

Verdict: TypeAlias = Literal[
    "solvable", "walled off", "cut off by the rules", "wrong state", "no goal", "edited", "unknown"
]

_MOST_LISTED = 4
_SHORTEST_STORY = 10
_SELDOM = 0.25
"""The share of a solution's moves up to which it is worth saying that only they change a thing."""
_MOST_TIMES = 8

_MOST_MEMORIES = 200
_OPEN = range(-6, 7)

_MOST_GOALS = 20_000
_MOST_CELLS = 12
_MOST_STATES = 200_000
_QUICKLY_BUILT = 5_000


@dataclass(frozen=True, repr=False)
class Explanation:
    """A few ``sentences``, the ``data`` behind them, and a ``verdict``.

    The verdict is ``"solvable"``, ``"unknown"`` for a graph that was cut short of any goal, or the
    reason why there is no solution: ``"walled off"``, ``"cut off by the rules"``, ``"wrong state"``
    (the place is reached, but never as required), ``"edited"`` (the graph differs from the rules),
    or ``"no goal"`` where there is no place to name.
    """

    verdict: Verdict
    sentences: tuple[str, ...]
    data: dict[str, Any]

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def __repr__(self) -> str:
        return textwrap.fill(str(self), 88)

    def _repr_html_(self) -> str:
        invariant = self.data.get("invariant")
        sketch = sketch_of(invariant) if isinstance(invariant, ShowsThumbnail) else None
        return text_html(str(self)) + (image_html(sketch.png()) if sketch else "")


class _Findings(NamedTuple):
    verdict: Verdict
    sentences: list[str]
    facts: dict[str, Any]


def explain(G: Subject) -> Explanation:
    """Say what is particular about the shortest solution, or why there is none.

    Parameters
    ----------
    G
        A state graph or a ``Survey``. Or a puzzle, of which as much is compiled as the answer
        needs and the limit on states allows.

    Returns
    -------
    Explanation
        A few sentences, a verdict, and the data behind them.

    Examples
    --------
    >>> explain(graphs.state_graph(graphs.Monocycle("S#T"))).verdict
    'walled off'
    """
    if isinstance(G, nx.Graph | Survey):
        return explain_survey(survey_of(G))
    with advising_only():
        return explain_puzzle(G)


def explain_puzzle(puzzle: Puzzle, max_states: int = MAX_GRAPH_STATES) -> Explanation:
    """Explain the whole graph if it is within the limit, and otherwise a part that decides it."""
    require_puzzle(puzzle)
    is_lost = is_hopeless(puzzle, puzzle.start)
    try:
        G = state_graph(
            puzzle, max_states=min(max_states, _QUICKLY_BUILT if is_lost else max_states)
        )
    except TooManyStates:
        found = None if is_lost else solve(puzzle, engine="scipy", max_states=max_states)
        if found is None and not is_lost:
            raise
        G = state_graph(puzzle, depth=found.length if found else 0, max_states=max_states)
    return explain_survey(Survey(G))


def explain_survey(survey: Survey, *, with_all_data: bool = True) -> Explanation:
    """Explain a graph. Data that no sentence rests on takes time, and can be left out."""
    puzzle, remarks = survey.puzzle, Remarks([])
    is_lost = survey.cost is None and _is_own(survey) and is_hopeless(puzzle, survey.start)
    has_every_state = not (survey.frontier or survey.is_keyed)
    if (has_every_state or is_lost) and _is_own(survey) and can_rely_on(puzzle, HasRemarks):
        remarks = puzzle.remarks(survey.reached)
    if survey.solution is not None:
        warn_of_chance(survey.graph, survey.solution)
        findings = _explain_solvable(survey, remarks, with_all_data)
    elif survey.horizon is not None and is_lost:
        opening = "There is no solution, as is known without a search."
        findings = _Findings("no goal", [opening, *remarks.sentences], {})
    elif survey.horizon is not None:
        findings = _explain_part(survey, survey.horizon)
    elif survey.edit or not survey.starts:
        cause = f"It has been edited: {survey.edit or 'its start has been removed'}."
        findings = _Findings("edited", ["No goal can be reached in this graph.", cause], {})
    else:
        findings = _explain_unsolvable(survey, remarks)
    data = {"length": survey.length, "states": len(survey.reached), **findings.facts}
    if survey.has_costs:
        data["cost"] = survey.cost
    return Explanation(findings.verdict, tuple(findings.sentences), {**data, **remarks.data})


def _is_own(survey: Survey) -> bool:
    """Say whether a graph is played by its puzzle's rules, from its puzzle's start."""
    puzzle = survey.puzzle
    return is_puzzle(puzzle) and set(survey.starts) == {puzzle.start} and not survey.edit


def _states_in_words(survey: Survey, number: int, adjective: str = "") -> str:
    if survey.is_keyed:
        return counted(number, f"{adjective}class of states", f"{adjective}classes of states")
    return counted(number, f"{adjective}state")


def _explain_part(survey: Survey, horizon: float) -> _Findings:
    dead, unknown = len(survey.dead_states), len(survey.unknown_states)
    states = _states_in_words(survey, len(survey.reached))
    lost = f", and {dead:,} cannot" if dead else ""
    near = f"lies within {distance_in_words(survey, horizon)}"
    if survey.has_costs:
        near = f"costs less than {amount(horizon)} to reach"
    sentences = [
        f"Whether the puzzle can be solved is unknown: this graph is only a part of it, and no "
        f"goal {near}.",
        f"Of its {states}, {unknown:,} may still lead to one{lost}.",
    ]
    if not set(survey.starts).isdisjoint(survey.live_states):
        sentences = [
            f"The puzzle can be solved, but the best solution is unknown: this graph is only a "
            f"part of it, and no goal {near}."
        ]
    if survey.edit:
        sentences.append(f"It has been edited too: {survey.edit}.")
    return _Findings("unknown", sentences, {"horizon": horizon, "unknown_states": unknown})


def _goal_cells(survey: Survey) -> Sequence[Cell]:
    """Return the cells that the piece itself must get to.

    Boxes to push there are another matter.
    """
    look = board_of(survey)
    return look.goals if look and is_one_piece(survey.puzzle, survey.start) else []


def _winning_cell(survey: Survey) -> list[Cell]:
    """Return the cell on which a lone piece wins, if there is just one."""
    if not (board_of(survey) and is_one_piece(survey.puzzle, survey.start)):
        return []
    cells = {cell_of(survey.puzzle, goal) for goal in survey.goals}
    return list(cells) if len(cells) == 1 else []


def _first_arrival(survey: Survey, cells: Collection[Cell]) -> State:
    """Return the nearest state in which any part of the piece is on one of the cells, or None."""
    wanted = set(cells)
    for state in survey.reached if wanted else ():
        if wanted.intersection(footprint(survey.puzzle, state)):
            return state
    return None


def _explain_solvable(survey: Survey, remarks: Remarks, with_all_data: bool) -> _Findings:
    facts: dict[str, object] = {
        "optimal_solutions": survey.optimal_solutions,
        "dead_states": len(survey.dead_states),
    }
    answer = [_the_answer(survey, facts), *_the_starts(survey, facts)]
    if survey.edit:
        answer.append(f"That is in this graph, which has been edited: {survey.edit}.")
    if not survey.length:
        return _Findings("solvable", answer, facts)
    too_early = _early_arrival(survey, facts) if with_all_data or not remarks.sentences else []
    particulars = list(remarks.sentences) or too_early
    if survey.horizon is None and not survey.is_keyed:
        facts |= _turning_points(survey) if with_all_data else {}
        answer += [] if remarks.sentences else _the_doors(survey, facts)
    return _Findings("solvable", [*particulars, *answer, *_risk(survey, facts)], facts)


def _early_arrival(survey: Survey, facts: dict[str, object]) -> list[str]:
    """Say so if the piece gets to a goal cell before it can win there."""
    if survey.edit or survey.is_keyed:
        return []
    arrival = _first_arrival(survey, _goal_cells(survey) or _winning_cell(survey))
    if arrival is None:
        return []
    facts["first_arrival"] = distance = survey.reached[arrival]
    if distance >= cast(float, survey.cost):
        return []
    return [
        f"A goal cell can be reached {_by_then(survey, distance)}, but that does not win"
        f"{_memory_in_words(arrival)}."
    ]


def _by_then(survey: Survey, distance: float) -> str:
    return f"{'at' if survey.has_costs else 'in'} {distance_in_words(survey, distance)}"


def _memory_in_words(state: State) -> str:
    """Name what a piece's state holds besides its cell."""
    memory = list(fields(state).items())[2:]
    words = listed(f"{field_in_words(name)} {short_label(value, 30)}" for name, value in memory)
    return f", with {words}" if words else ""


def _the_answer(survey: Survey, facts: dict[str, object]) -> str:
    if not survey.length:
        return f"{'The' if len(survey.starts) == 1 else 'A'} start is a goal, so the answer is 0."
    count, is_exact = survey.optimal_solutions, survey.is_count_exact
    moves = counted(survey.length, "move")
    best, short, size = "shortest", "short", f"takes {moves}"
    if survey.has_costs:
        best, short = "cheapest", "cheap"
        size = f"costs {amount(cast(float, survey.cost))}, in {moves}"
    answer, many = f"The {best} solution {size}", count_in_words(count, is_exact)
    distinct = count
    if is_exact and 1 < count < inf:
        with suppress(TooManyStates):
            facts["distinct_solutions"] = distinct = count_distinct(survey)
    if 1 < distinct < count:
        each = "the first" if survey.has_costs else "each"
        answer = (
            f"There are really just {distinct:,} {best} solutions, and {each} {size}. In all, "
            f"{many} are that {short}, but the rest differ from these only in details"
        )
    elif count > 1:
        answer += f", and {many} are that {short}"
        answer += ", but they differ only in details" * (distinct == 1)
    elif is_exact:
        answer += f", and no other is as {short}"
    for state, successors in survey.optimal_moves.items() if not survey.is_keyed else ():
        if any(len(survey.move_names(state, after)) > 1 for after in successors):
            return f"{answer}, if moves that join the same two states count as one."
    return f"{answer}."


def _the_doors(survey: Survey, facts: dict[str, object]) -> list[str]:
    """Tell of a thing that a solution seldom changes, and of a narrow way past it."""
    length = cast(int, survey.length)
    if length < _SHORTEST_STORY:
        return []
    rooms = Rooms(survey, None)
    name, value_of, verb = rooms.aspect
    values = list(map(value_of, survey.path))
    times = [time for time in range(1, len(values)) if values[time] != values[time - 1]]
    if not 0 < len(times) <= length * _SELDOM:
        return []
    often = {1: "once", 2: "twice"}.get(len(times), f"{len(times)} times")
    when = f", at {'moves' if times[1:] else 'move'} {listed(times)}" * (len(times) <= _MOST_TIMES)
    name = f"the field {name}" if name.isidentifier() else name
    sentences = [f"On the way, {name} {verb} only {often}{when}."]
    doors = sum(map(len, rooms.doors(rooms.narrowest)))
    if 1 < doors <= _MOST_TIMES:
        facts["bottleneck"] = doors
        sentences.append(
            f"Every solution, however long, must make one of {doors} particular moves."
        )
    return sentences


def _the_starts(survey: Survey, facts: dict[str, object]) -> list[str]:
    if len(survey.starts) == 1:
        return []
    facts["winning_starts"] = winners = sum(start in survey.live_states for start in survey.starts)
    starts = f"{len(survey.starts):,} starts" + " with different keys" * survey.is_keyed
    if survey.horizon is not None:
        return [f"That is from the nearest of {starts}, of which at least {winners:,} can win."]
    left = survey.distances_to_goal
    facts["hardest_start"] = hardest = max(
        filter(left.__contains__, survey.starts), key=left.__getitem__
    )
    return [
        f"That is from the nearest of {starts}, of which {winners:,} can win.",
        f"The hardest of them takes {distance_in_words(survey, left[hardest])}: "
        f"{state_in_words(survey.puzzle, hardest, 120)}.",
    ]


def _risk(survey: Survey, facts: dict[str, object]) -> list[str]:
    if not survey.fatal_moves and set(survey.starts).isdisjoint(survey.dead_states):
        if survey.horizon is not None:
            return ["Whether the game can be lost is unknown, as this graph is only a part of it."]
        return (
            [] if is_reversible(survey.puzzle) and not survey.edit else ["The game cannot be lost."]
        )
    known = "at least " if survey.horizon is not None else ""
    states = _states_in_words(survey, len(survey.reached))
    risk = f"The game can be lost: from {known}{len(survey.dead_states):,} of its {states}"
    soonest = _first_fatal_move(survey, facts) if survey.horizon is None else []
    return [f"{risk} no goal can be reached.", *soonest]


def _first_fatal_move(survey: Survey, facts: dict[str, object]) -> list[str]:
    if not survey.fatal_moves:
        return []
    facts["first_fatal_move"] = state, move, _ = survey.fatal_moves[0]
    number = survey.moves_before_winning[state] + 1
    where = "from the start"
    if number > 1 or len(survey.starts) > 1:
        where = (
            f"from the state with {state_in_words(survey.puzzle, state, 120)}"
            + " or its like" * survey.is_keyed
        )
    return [f"The soonest way to lose is move {number}: “{short_label(move, 30)}”, {where}."]


def _turning_points(survey: Survey) -> dict[str, object]:
    """Find a solution's first move that cannot be undone, and its longest run with no choice."""
    G, path = survey.graph, survey.path
    can_return = {path[0], *nx.ancestors(G, path[0])}
    runs = groupby(choices_along(G, path), lambda choices: len(choices) == 1)
    return {
        "point_of_no_return": next((k for k, s in enumerate(path) if s not in can_return), None),
        "longest_forced_stretch": max((len(list(r)) for forced, r in runs if forced), default=0),
    }


def _explain_unsolvable(survey: Survey, remarks: Remarks) -> _Findings:
    origin = "the start leads" if len(survey.starts) == 1 else "the starts lead"
    states = _states_in_words(survey, len(survey.reached))
    look, targets = board_of(survey), list(remarks.targets or _goal_cells(survey))
    if missing := missing_goal(survey.puzzle):
        return _Findings("no goal", [f"There is no solution, as {missing}."], {})
    if look is None or not targets or survey.is_keyed:
        verdict, symptoms, facts = _without_a_place(survey)
    else:
        verdict, symptoms, facts = _on_a_board(survey, look, targets, remarks)

    reasons = []
    if verdict != "walled off" and not remarks.sentences and (tile := _stopping_tile(survey)):
        reasons, facts["obstacle"] = [tile[0]], tile[1]
    elif remarks.sentences and is_hopeless(survey.puzzle, survey.start):
        pass  # the puzzle has given its own proof
    elif verdict in ("wrong state", "no goal") and (broken := _broken_invariant(survey)):
        reasons, facts["invariant"] = [broken[0]], broken[1]
    if remarks.sentences and verdict != "walled off":
        symptoms = []  # the puzzle has said it better
    elif reasons and verdict == "no goal":
        symptoms = []  # that play goes in circles adds nothing to a reason
    extent = f"In all, {origin} to {states}."
    sentences = ["There is no solution.", *remarks.sentences, *symptoms, *reasons, extent]
    return _Findings(verdict, sentences, facts)


def _without_a_place(survey: Survey) -> _Findings:
    G, depth = survey.graph, int(max(by_moves(survey).reached.values()))
    stuck = sum(not G[state] for state in survey.reached)
    has_loop = any(state in G[state] for state in survey.reached)
    ways = ["go in circles"] if has_loop or len(survey.components) < len(survey.reached) else []
    if stuck:
        ways.append(f"end in {_states_in_words(survey, stuck)} with no move")
    sentence = (
        f"Nothing new appears after {counted(depth, 'move')}: play can only {listed(ways, 'or')}."
    )
    return _Findings("no goal", [sentence], {"depth": depth, "stuck_states": stuck})


def _on_a_board(survey: Survey, look: Look, targets: list[Cell], remarks: Remarks) -> _Findings:
    facts: dict[str, object] = {"targets": targets}
    where = listed(targets, "or") if len(targets) <= _MOST_LISTED else "any goal cell"
    if remarks.arrived:
        sentence = f"The piece gets as far as {where}, but never in the required state."
        return _Findings("wrong state", [sentence], facts)
    arrival = None if remarks.targets else _first_arrival(survey, targets)
    if arrival is not None:
        facts["first_arrival"] = distance = survey.reached[arrival]
        cell = next(c for c in footprint(survey.puzzle, arrival) if c in targets)
        sentence = (
            f"The goal cell {cell} can be reached {_by_then(survey, distance)}"
            f"{_memory_in_words(arrival)}, but never in the required state."
        )
        return _Findings("wrong state", [sentence], facts)

    visited = {cell for state in survey.reached for cell in footprint(survey.puzzle, state)}
    ours, theirs = _areas_of(look, visited), _areas_of(look, targets)
    if ours and theirs and ours.isdisjoint(theirs) and not _can_jump(survey):
        sentence = f"The piece is walled off from {where}: no chain of free cells leads there."
        return _Findings("walled off", [sentence], facts)
    cells = counted(len(visited), "cell")
    # From the start, for a piece that jumps may visit the target's area though no cells lead there.
    if _areas_of(look, footprint(survey.puzzle, *survey.starts)) & theirs and not look.fences:
        sentence = f"Free cells lead to {where}, but under the rules the piece visits only {cells}."
    else:
        sentence = f"Under the rules the piece visits only {cells}, and never {where}."
    return _Findings("cut off by the rules", [sentence], facts)


def _areas_of(look: Look, cells: Iterable[Cell]) -> set[int]:
    """Return the areas that these cells lie in, an area being what chains of free cells join."""
    is_free = np.array([[not look.tiles[char].wall for char in row] for row in look.rows])
    around = np.zeros((3, 3), bool)
    around[tuple(np.transpose([(1, 1), *neighbors((1, 1), look.lattice)]))] = True
    areas, _ = ndimage.label(is_free, around)
    return {int(areas[cell]) for cell in cells if is_on(look, cell) and areas[cell]}


def _can_jump(survey: Survey) -> bool:
    """Say whether the piece can pass between cells that no free cells join, as a knight does."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, BoardPuzzle):
        edges = survey.graph.edges(survey.reached)
        return any(not _touch(puzzle, state, after) for state, after in edges)
    memories = {placed(puzzle, state, 0, 0): None for state in survey.reached}
    trials = product(islice(memories, _MOST_MEMORIES), puzzle.move_names)
    return any(_jumps(puzzle, state, move) for state, move in trials)


def _jumps(puzzle: BoardPuzzle, state: State, move: str) -> bool:
    """Make the move on an open floor, and again with walls on all but its two ends."""
    floor = set(product(_OPEN, _OPEN))
    after = _step_on(floor, puzzle, state, move)
    if after is None or _touch(puzzle, state, after):
        return False
    ends = set(footprint(puzzle, state, after))
    return bool(_step_on(ends, puzzle, state, move) == after)


def _step_on(floor: Container[Cell], puzzle: BoardPuzzle, state: State, move: str) -> State:
    def tile(down: int, right: int) -> str:
        return puzzle.floor if (down, right) in floor else puzzle.wall

    try:
        return puzzle.step(state, move, counting_reads(tile))
    except Exception:  # the rules need not cope with a board of our making
        return None


def _touch(puzzle: Puzzle | None, state: State, after: State) -> bool:
    before, now = (set(footprint(puzzle, end)) for end in (state, after))
    return any(now.intersection([cell, *neighbors(cell)]) for cell in before)


def _broken_invariant(survey: Survey) -> tuple[str, Invariant] | None:
    """Find the simplest invariant by which every goal differs from every start."""
    goals = _all_goals(survey)
    if not goals:
        return None
    try:
        found = invariants(survey.graph)
    except TooManyStates:  # a key stands for too many states
        return None
    for invariant in found:
        try:
            values = set(map(invariant, goals))
        except (LookupError, TypeError, ValueError):  # a goal of another shape than the states
            return None
        if (
            values.isdisjoint(map(invariant, survey.starts))
            and len(set(map(invariant, survey.starts))) == 1
        ):
            which = "the goal" if len(goals) == 1 else "every goal"
            other = value_in_words(invariant, min(values)) if len(values) == 1 else "not"
            return f"In every state reached, {invariant}, but in {which} it is {other}.", invariant
    return None


def _all_goals(survey: Survey) -> list[State]:
    puzzle = survey.puzzle
    if puzzle is not None and can_rely_on(puzzle, HasGoalStates):
        return [as_state(puzzle, goal) for goal in goal_states_of(puzzle) or []]
    if not (isinstance(puzzle, BoardPuzzle) and plays_by_step(puzzle)) or survey.is_keyed:
        return []
    # On each goal cell, every mixture of the values that the memory's fields ever have.
    seen = [dict.fromkeys(column) for column in islice(zip(*survey.reached), 2, None)]
    cells = _goal_cells(survey)
    if len(cells) * prod(map(len, seen)) > _MOST_GOALS:
        return []
    try:
        return [
            puzzle.State(*cell, *memory)
            for cell, memory in product(cells, product(*seen))
            if puzzle.wins(puzzle.State(0, 0, *memory), counting_reads(tiles_around(puzzle, cell)))
        ]
    except Exception:  # the rules need not cope with states of our making
        return []


def _stopping_tile(survey: Survey) -> tuple[str, list[Cell]] | None:
    """Try the board with floor for one special tile, for all of a kind, and for all there are."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, GridPuzzle) or not _is_own(survey):
        return None
    usual = puzzle.wall + puzzle.floor + puzzle.markers + puzzle.goal_tiles
    chars = sorted(tiles_in(puzzle.rows) - {*usual, puzzle.wall, puzzle.floor})
    singles = [
        [cell]
        for char in chars
        if len(puzzle.find(char)) <= _MOST_CELLS
        for cell in puzzle.find(char)
    ]
    alike = list(map(puzzle.find, chars))
    trials = [*singles[: 3 * _MOST_CELLS], *alike[: 3 * _MOST_CELLS], sorted(chain(*alike))]
    with SharedTrees().in_use():
        for cells in dict.fromkeys(map(tuple, filter(None, trials))):
            if found := _solve_without(puzzle, cells):
                needed = _fewest_tiles(puzzle, cells)
                return _blame(puzzle, needed, _solve_without(puzzle, needed) or found), list(needed)
    return None


def _fewest_tiles(puzzle: GridPuzzle, cells: Sequence[Cell]) -> Sequence[Cell]:
    for char in sorted({puzzle.rows[row][col] for row, col in cells}):
        fewer = [(row, col) for row, col in cells if puzzle.rows[row][col] != char]
        if fewer and _solve_without(puzzle, fewer):
            cells = fewer
    return cells


def _solve_without(puzzle: GridPuzzle, cells: Sequence[Cell]) -> Solution | None:
    edited = repainted(puzzle, cells, puzzle.floor)
    with suppress(TooManyStates), unless_rules_need(puzzle, cells):
        if edited is not None and edited.start == puzzle.start:
            return solve(edited, engine="scipy", max_states=_MOST_STATES)
    return None


def _blame(puzzle: GridPuzzle, cells: Sequence[Cell], found: Solution) -> str:
    look = puzzle.look
    tiles = {puzzle.rows[row][col]: look.tiles[look.rows[row][col]] for row, col in cells}
    names = listed(f"the {tile.name} {char!r}" for char, tile in tiles.items())
    where = f" at {listed(cells)}" if len(cells) <= 3 else f", on {len(cells):,} cells"
    return f"What stops it is {names}{where}: with floor there, it takes {size_in_words(found)}."
