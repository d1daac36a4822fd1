"""What would make an unsolvable board solvable."""

from graphs.bases.grid import GridPuzzle
from graphs.compile.sharing import SharedAnswers
from graphs.display.progress import Progress
from graphs.model.aliases import Cell
from graphs.model.puzzle import Puzzle
from graphs.search.solving import solve


def repairs(puzzle: Puzzle) -> dict[Cell, int]:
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
    with Progress("walls") as progress, SharedAnswers().in_use():
        for done, cell in enumerate(walls):
            progress.show("removing walls", done, len(walls))
            if solution := solve(puzzle.with_tiles({cell: puzzle.floor}), engine="scipy"):
                lengths[cell] = solution.length
    return lengths
