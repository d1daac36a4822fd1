"""Why a puzzle has no solution."""

from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from itertools import chain, islice, product
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from analysis.explanations.arrivals import (
    arrivals,
    by_then,
    first_arrival,
    goal_cells,
    mode_in_words,
)
from analysis.explanations.explanation import Verdict
from analysis.explanations.from_goals import entries_in_words, entries_to, seen_from_the_goals
from analysis.explanations.laws import broken_law
from analysis.survey.aspects import lasting_aspect
from analysis.survey.phrases import states_in_words
from analysis.survey.survey import Survey, board_of, by_moves, reached_part
from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted, unless_rules_need
from graphs.checks.goals import missing_goal
from graphs.common.aliases import Cell, State
from graphs.common.containers import Array
from graphs.common.errors import TooManyStates
from graphs.common.wording import counted, listed
from graphs.compile.fast import SharedTrees
from graphs.model.look import Look, is_on, neighbors, tiles_in
from graphs.model.places import cell_of, footprint
from graphs.model.protocols import Remarks, is_hopeless
from graphs.model.puzzle import Puzzle, is_puzzle
from graphs.model.step_rules import counting_reads, placed
from graphs.rules.record import has_no_goal
from graphs.search.solve import solve
from graphs.solution import Solution, size_in_words

_MOST_LISTED = 4
_MOST_MODES = 200
_OPEN = range(-6, 7)
_MOST_CELLS = 12
_MOST_STATES = 200_000


class Findings(NamedTuple):
    verdict: Verdict
    sentences: list[str]
    facts: dict[str, Any]


def is_own(survey: Survey) -> bool:
    """Say whether a graph is played by its puzzle's rules, from its puzzle's start."""
    puzzle = survey.puzzle
    return is_puzzle(puzzle) and set(survey.starts) == {puzzle.start} and not survey.edit


def explain_unsolvable(survey: Survey, remarks: Remarks) -> Findings:
    """Say why no goal is reached. The facts have that ``reason``, and the places that it names."""
    origin = "the start leads" if len(survey.starts) == 1 else "the starts lead"
    states = states_in_words(survey, len(survey.reached))
    look, targets = board_of(survey), list(remarks.targets or goal_cells(survey))
    if has_no_goal(survey.puzzle):
        return Findings("no goal", [f"No goal is set, and {origin} to {states}."], {})
    if missing := missing_goal(survey.puzzle):
        reason = f"There is no solution, as {missing.sentence}."
        return Findings("no goal", [reason], {"reason": reason})
    if look is None or not targets or survey.is_keyed:
        verdict, symptoms, facts = _without_a_place(survey)
    else:
        verdict, symptoms, facts = _on_a_board(survey, look, targets, remarks)

    reasons = []
    if verdict != "walled off" and not remarks.sentences and (tile := _stopping_tile(survey)):
        reasons, facts["obstacle"] = [tile[0]], tile[1]
    elif remarks.sentences and is_hopeless(survey.puzzle, survey.start):
        pass  # the puzzle has given its own proof
    elif verdict in ("wrong state", "no goal") and (broken := broken_law(survey)):
        reasons = [broken[0]]
        facts |= {"invariant": broken[1]} if broken[1] else {}
    elif verdict == "no goal" and (seen := seen_from_the_goals(survey)):
        reasons = [seen]
    elif verdict == "cut off by the rules" and not remarks.sentences:
        facts["entries"] = entries = entries_to(survey, targets)
        reasons = [entries_in_words(targets, entries)] if entries else []
    if remarks.sentences and verdict != "walled off":
        symptoms = []  # the puzzle has said it better
    told = [*remarks.sentences, *symptoms, *reasons]
    extent = f"In all, {origin} to {states}."
    if not told:
        none = "none of them is a goal" if len(survey.reached) > 1 else "that is no goal"
        extent = f"{origin.capitalize()} to {states}, and {none}."
    facts["reason"] = " ".join(told) or extent
    if "targets" in facts:
        facts["furthest"] = _furthest(survey, facts, by_stage=bool(remarks.targets))
    return Findings(verdict, ["There is no solution.", *told, extent], facts)


def _furthest(survey: Survey, facts: dict[str, Any], *, by_stage: bool) -> State:
    """Find the first state that comes nearest to where progress stops, in the last stage if any."""
    states = facts.get("arriving_states") or list(survey.reached)
    if by_stage and (stages := lasting_aspect(survey, reached_part(survey))):
        last = list(dict.fromkeys(map(stages.of, states)))[-1]
        states = [state for state in states if stages.of(state) == last]
    aims = facts.get("obstacle") or facts.get("walls") or facts["targets"]
    cells = np.array([cell_of(survey.puzzle, state) for state in states])
    to_aim, to_target = (KDTree(ends).query(cells, p=1)[0] for ends in (aims, facts["targets"]))
    return states[np.lexsort(np.array([to_target, to_aim]))[0]]


def _without_a_place(survey: Survey) -> Findings:
    G, depth = survey.graph, int(max(by_moves(survey).reached.values()))
    stuck = sum(not G[state] for state in survey.reached)
    return Findings("no goal", [], {"depth": depth, "stuck_states": stuck})


def _on_a_board(survey: Survey, look: Look, targets: list[Cell], remarks: Remarks) -> Findings:
    facts: dict[str, object] = {"targets": targets}
    where = listed(targets, "or") if len(targets) <= _MOST_LISTED else "any goal cell"
    if remarks.arrived:
        sentence = f"The piece gets as far as {where}, but never in the required state."
        return Findings("wrong state", [sentence], facts)
    arrival = None if remarks.targets else first_arrival(survey, targets)
    if arrival is not None:
        facts["first_arrival"] = distance = survey.reached[arrival]
        facts["arriving_states"] = list(arrivals(survey, targets))
        cell = next(c for c in footprint(survey.puzzle, arrival) if c in targets)
        sentence = (
            f"The goal cell {cell} can be reached {by_then(survey, distance)}"
            f"{mode_in_words(arrival)}, but never in the required state."
        )
        return Findings("wrong state", [sentence], facts)

    visited = {cell for state in survey.reached for cell in footprint(survey.puzzle, state)}
    ours, theirs = _areas_of(look, visited), _areas_of(look, targets)
    is_free = _free_cells(look)
    stays_on_floor = all(is_free[cell] for cell in visited if is_on(look, cell))
    if ours and theirs and ours.isdisjoint(theirs) and stays_on_floor and not _can_jump(survey):
        facts["walls"] = _walls_between(look, visited, targets)
        sentence = f"The piece is walled off from {where}: no chain of free cells leads there."
        return Findings("walled off", [sentence], facts)
    cells = counted(len(visited), "cell")
    # From the start, for a piece that jumps may visit the target's area though no cells lead there.
    if _areas_of(look, footprint(survey.puzzle, *survey.starts)) & theirs and not look.fences:
        sentence = f"Free cells lead to {where}, but under the rules the piece visits only {cells}."
    else:
        sentence = f"Under the rules the piece visits only {cells}, and never {where}."
    return Findings("cut off by the rules", [sentence], facts)


def _areas_of(look: Look, cells: Iterable[Cell]) -> set[int]:
    """Return the areas that these cells lie in, an area being what chains of free cells join."""
    areas, _ = ndimage.label(_free_cells(look), _around(look))
    return {int(areas[cell]) for cell in cells if is_on(look, cell) and areas[cell]}


def _free_cells(look: Look) -> Array:
    return np.array([[not look.tiles[char].wall for char in row] for row in look.rows])


def _around(look: Look) -> Array:
    around = np.zeros((3, 3), bool)
    around[tuple(np.transpose([(1, 1), *neighbors((1, 1), look.lattice)]))] = True
    return around


def _walls_between(look: Look, ours: Iterable[Cell], theirs: Iterable[Cell]) -> list[Cell]:
    """Find the walls on the ways between two sets of cells that cross the fewest."""
    is_free, around = _free_cells(look), _around(look)

    def walls_crossed(cells: Iterable[Cell]) -> Array:
        """Count, for each cell, the walls up to and including it."""
        reached, crossed = np.zeros(look.shape, bool), np.zeros(look.shape, int)
        reached[tuple(np.transpose([cell for cell in cells if is_on(look, cell)]))] = True
        while not (reached := ndimage.binary_propagation(reached, around, is_free)).all():
            crossed += ~reached
            reached = ndimage.binary_dilation(reached, around)
        return crossed

    total = np.where(is_free, is_free.size, walls_crossed(ours) + walls_crossed(theirs))
    return [(row, col) for row, col in np.argwhere(total == total.min()).tolist()]


def _can_jump(survey: Survey) -> bool:
    """Say whether the piece can pass between cells that no free cells join, as a knight does."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, BoardPuzzle):
        edges = survey.graph.edges(survey.reached)
        return any(not _touch(puzzle, state, after) for state, after in edges)
    modes = {placed(puzzle, state, 0, 0): None for state in survey.reached}
    trials = product(islice(modes, _MOST_MODES), puzzle.move_names)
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


def _stopping_tile(survey: Survey) -> tuple[str, list[Cell]] | None:
    """Try the board with floor for one special tile, for all of a kind, and for all there are."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, GridPuzzle) or not is_own(survey):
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
