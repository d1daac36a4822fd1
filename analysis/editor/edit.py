"""The way in to the editor, whose widget needs the ``jupyter`` extra."""

from typing import TYPE_CHECKING

from graphs.bases.grid import GridPuzzle
from graphs.common.aliases import PathLike
from graphs.model.puzzle import require_puzzle

if TYPE_CHECKING:
    from analysis.editor.widget import Editor


def edit(
    puzzle: GridPuzzle, *, path: PathLike | None = None, max_states: int = 200_000
) -> "Editor":
    """Edit a board in a notebook, and see its answer after each stroke.

    Parameters
    ----------
    puzzle
        Any puzzle on a grid.
    path
        A file in which to keep the level. If it exists, its level is opened in place of ``puzzle``.
        Each valid board is written to it at once, unless that would lose something: a second
        level, a title, or a change that was made from outside.
    max_states
        A board with more states is only searched for a solution, with no explanation.

    Returns
    -------
    widget
        Its ``puzzle`` is the latest valid board, and can be set and observed.

    Examples
    --------
    >>> editor = analysis.edit(graphs.Monocycle("S..T"), path="ride.txt")
    >>> editor.puzzle.rows  # to paint, make `editor` the result of a cell
    ('S..T',)
    """
    require_puzzle(puzzle)
    try:
        from analysis.editor.widget import Editor
    except ModuleNotFoundError as error:
        raise ImportError(
            "the editor needs anywidget, which the jupyter extra has: pip install anywidget, "
            "and restart Jupyter"
        ) from error
    return Editor(puzzle, path, max_states)
