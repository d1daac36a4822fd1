"""A board, with the pieces of one state."""

from matplotlib.axes import Axes

from analysis.plot.common.figures import board_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.on_board.view import BoardView
from analysis.survey.survey import Subject, puzzle_in
from graphs.common.aliases import State
from graphs.display.naming import own_name, state_in_words
from graphs.display.portraits import pictured
from graphs.model.places import caption_of, first_piece, is_located, look_in, look_of, pieces_of
from graphs.rules.given import read_state


def board(
    puzzle: Subject,
    state: State = None,
    *,
    title: str | None = None,
    legend: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw the board, with its pieces.

    Parameters
    ----------
    puzzle
        A puzzle with a look, or its state graph or ``Survey``.
    state
        Where the pieces stand. By default, the start.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> ax = plot.board(cube)
    """
    rules = puzzle_in(puzzle)
    start, state = rules.start, None if state is None else read_state(rules, state, "the state")
    puzzle, look = pictured(rules, look_of(rules), [start if state is None else state])
    ax, key = board_axes(ax, look.shape), Legend(legend)
    view = BoardView(ax, look_in(puzzle, look, [start if state is None else state]), key)
    if is_located(puzzle, start):
        view.start(first_piece(puzzle, start).cell)
    view.goals(look.goals)
    view.tiles()
    view.pieces(pieces_of(puzzle, start if state is None else state))
    view.frame()
    note = "" if state is None or puzzle is not rules else state_in_words(rules, state, 120)
    note = note or caption_of(puzzle, start)
    finish(ax, key, title, own_name(rules) or ("The start" if state is None else "A state"), note)
    return ax
