"""Looking at an unsolvable puzzle from its goals, and claiming only what was tried."""

from contextlib import suppress
from itertools import islice, product

from analysis.survey.survey import Survey, board_of, component_sizes
from graphs.common.aliases import Cell, State
from graphs.common.traversal import breadth_first
from graphs.common.wording import counted, listed
from graphs.model.look import each_tile
from graphs.model.moves import moves_of
from graphs.model.places import cell_of, footprint, found_pieces_of, modes_of, place_fields
from graphs.model.protocols import HasGoalStates, can_rely_on, goal_states_of
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.states import fields

_MOST_STATES, _MOST_TRIALS, _MOST_MOVES, _MOST_LISTED = 3_000, 20_000, 200, 4


def seen_from_the_goals(survey: Survey) -> str | None:
    """Follow the moves from the listed goals for a little way, and say what is found.

    That tells what leads to the goals only if moves can be undone, as all that were seen must be.
    """
    puzzle, key = survey.puzzle, survey.graph.graph.get("key", lambda state: state)
    if puzzle is None or not can_rely_on(puzzle, HasGoalStates):
        return None
    if len(survey.reached) < 2 or len(component_sizes(survey)) > 1:
        return None
    goals = {as_state(puzzle, goal): None for goal in goal_states_of(puzzle) or ()}
    moves, which = moves_of(puzzle), "the goal" if len(goals) == 1 else "the goals"
    try:
        search = breadth_first(goals, lambda state: (after for _, after in moves(state)))
        found = [state for state, _ in islice(search, _MOST_STATES + 1)]
        do_meet = not set(map(key, survey.reached)).isdisjoint(map(key, found))
    except Exception:  # the rules need not cope with a goal, or with what lies beyond it
        return None
    if do_meet:
        return f"Moves lead from {which} to states that the start reaches, but none leads back."
    if not 0 < len(found) <= _MOST_STATES:
        return None
    if len(found) == len(goals):
        return f"No move leads out of {which}."
    others = counted(len(found) - len(goals), "other state")
    return f"The moves from {which} lead to {others}, and the start reaches none of them."


def entries_to(survey: Survey, targets: list[Cell]) -> list[Cell]:
    """Find cells that the piece never visits, from which one move would take it to a target.

    The piece is put on the nearest such cells, with each of the modes that it ever has.
    """
    puzzle, look, start = survey.puzzle, board_of(survey), survey.start
    if puzzle is None or look is None or not isinstance(start, tuple):
        return []
    taken = {*targets, *(cell_of(puzzle, state) for state in survey.reached)}
    free = [cell for cell, tile in each_tile(look) if not tile.wall and cell not in taken]
    free.sort(key=lambda cell: min(abs(cell[0] - r) + abs(cell[1] - c) for r, c in targets[:9]))
    reached = list(survey.reached)
    of_each_mode = dict(zip(modes_of(puzzle, reached), reached)).values()
    moves, entries = moves_of(puzzle), set()
    for cell, like in islice(product(free, of_each_mode), _MOST_TRIALS):
        with suppress(Exception):  # the rules need not cope with states of our making
            state = _moved(puzzle, like, cell)
            ends = (after for _, after in islice(moves(state), _MOST_MOVES))
            if cell_of(puzzle, state) == cell and not set(targets).isdisjoint(
                footprint(puzzle, *ends)
            ):
                entries.add(cell)
    return sorted(entries)


def _moved(puzzle: Puzzle, state: State, cell: Cell) -> State:
    """Put the piece of a state, which is a tuple, on another cell."""
    values, found = fields(state), found_pieces_of(puzzle)
    pair = cell[::-1] if found and found.is_transposed else cell
    names = place_fields(puzzle, state)
    if len(names) == 1:
        values[names[0]] = tuple.__new__(type(values[names[0]]), pair)
    else:
        values.update(zip(names, pair))
    return tuple.__new__(type(state), values.values())


def entries_in_words(targets: list[Cell], entries: list[Cell]) -> str:
    goal = targets[0] if len(targets) == 1 else "A goal cell"
    cells = listed(entries, "or")
    if len(entries) > _MOST_LISTED:
        cells = f"{len(entries):,} other cells, such as {entries[0]}"
    none = {1: "never gets there", 2: "reaches neither"}.get(len(entries), "reaches none of them")
    return f"{goal} could be entered from {cells}, but the piece {none}."
