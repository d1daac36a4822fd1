"""What would make an unsolvable board solvable."""

from graphs._grid import GridPuzzle
from graphs._look import Cell
from graphs._progress import Progress
from graphs._puzzle import Puzzle
from graphs._search import solve


def repairs(puzzle: Puzzle) -> dict[Cell, int]:
    """The walls whose removal alone makes an unsolvable puzzle solvable, with the new lengths.

    A solvable puzzle needs none, and gets an empty dict.

    Examples
    --------
    >>> repairs(graphs.TravelingCube(["mgkkw", "ww#rk", "wywwk", "bwwwc"], order="rgbcmy"))
    {(2, 4): 44}
    """
    if not isinstance(puzzle, GridPuzzle):
        raise ValueError(
            "repairs needs a puzzle on a board with walls, such as a graphs.BoardPuzzle, "
            f"not {type(puzzle).__name__}"
        )
    if solve(puzzle, engine="scipy") is not None:
        return {}
    walls, lengths = puzzle.find(puzzle.wall), {}
    with Progress("walls") as progress:
        for done, cell in enumerate(walls):
            progress.show("removing walls", done, len(walls))
            if solution := solve(puzzle.with_tiles({cell: puzzle.floor}), engine="scipy"):
                lengths[cell] = solution.length
    return lengths
