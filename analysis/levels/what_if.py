"""What one changed tile would do to a board."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import cast

from graphs.bases.grid import BoardPuzzle, GridPuzzle, repainted, unless_rules_need
from graphs.common.aliases import Cell
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.progress import Progress
from graphs.compile.fast import SharedTrees, edit_screen
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.search.solve import solve
from graphs.solution import cost_of

MAX_EDITS = 100_000


@advising_only()
def what_if(puzzle: Puzzle) -> dict[Cell, float | None]:
    """Find the length after one edit, for each cell.

    Floor becomes a wall, and anything else becomes floor. Markers and goals are left out, and so
    is a cell whose edit would make the board invalid.

    Parameters
    ----------
    puzzle
        A puzzle on a grid of up to 100,000 cells.

    Returns
    -------
    dict
        For each cell, the new length or cost, or None if the puzzle would be unsolvable.

    Examples
    --------
    >>> analysis.what_if(graphs.Bloxorz("X..O#"))
    {(0, 1): None, (0, 2): None, (0, 4): 2}
    """
    board = _require_grid(puzzle, "what_if")
    _require_few(prod(board.shape), "cells")
    goals, kept = set(board.look.goals), board.markers + board.goal_tiles
    spared = (goals - set(board.find(board.wall))) | set(board.find(kept))
    rows, cols = board.shape
    return _lengths(
        board, [cell for cell in product(range(rows), range(cols)) if cell not in spared]
    )


@advising_only()
def repairs(puzzle: Puzzle) -> dict[Cell, float]:
    """Find the walls whose removal alone makes an unsolvable puzzle solvable.

    Parameters
    ----------
    puzzle
        A puzzle on a grid.

    Returns
    -------
    dict
        The new length for each such cell. It is empty if the puzzle is solvable already.

    Examples
    --------
    >>> analysis.repairs(graphs.TravelingCube(["mgkkw", "ww#rk", "wywwk", "bwwwc"], order="rgbcmy"))
    {(2, 4): 44}
    """
    board = _require_grid(puzzle, "repairs")
    if solve(board, engine="scipy") is not None:
        return {}
    _require_few(sum(row.count(board.wall) for row in board.rows), "walls")
    lengths = _lengths(board, board.find(board.wall))
    return {cell: length for cell, length in lengths.items() if length is not None}


def _require_grid(puzzle: Puzzle, function: str) -> GridPuzzle:
    require_puzzle(puzzle)
    if not isinstance(puzzle, GridPuzzle):
        raise ValueError(
            f"{function} needs a puzzle on a board with walls, such as a graphs.BoardPuzzle, "
            f"not {type(puzzle).__name__}"
        )
    return puzzle


def _require_few(count: int, things: str) -> None:
    if count > MAX_EDITS:
        raise TooManyStates(
            f"the board has {count:,} {things}, and at most {MAX_EDITS:,} are tried one by one"
        )


def _lengths(puzzle: GridPuzzle, cells: Sequence[Cell]) -> dict[Cell, float | None]:
    lengths = {}
    with Progress("cells") as progress, SharedTrees().in_use():
        screen = edit_screen(puzzle)
        for done, (row, col) in enumerate(cells):
            progress.show("editing", done, len(cells))
            tile = puzzle.wall if puzzle.rows[row][col] == puzzle.floor else puzzle.floor
            edited = repainted(puzzle, [(row, col)], tile)
            if edited is None:
                continue
            with unless_rules_need(puzzle, [(row, col)]):
                if screen and screen.keeps_cost(cast(BoardPuzzle, edited), (row, col)):
                    lengths[row, col] = screen.cost
                else:
                    lengths[row, col] = cost_of(solve(edited, engine="scipy"))
    return lengths
