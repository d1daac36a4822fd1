"""A sheet of levels, with one legend."""

from collections.abc import Iterable, Mapping
from itertools import islice
from textwrap import fill
from typing import Any

from analysis.plot.common.figures import Fig
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from analysis.plot.on_board.frames import Frame, Strip
from analysis.survey.survey import Subject, puzzle_in
from graphs.common.wording import counted
from graphs.display.portraits import pictured
from graphs.model.places import look_of
from graphs.model.protocols import UNNAMED, name_of
from graphs.model.puzzle import is_puzzle
from graphs.model.states import label

MAX_BOARDS = 120


def boards(
    puzzles: Iterable[Subject] | Mapping[Any, Subject],
    *,
    title: str | None = None,
    legend: bool = True,
    fig: Fig | None = None,
) -> Fig:
    """Draw a sheet of levels, each at its start and all to one scale, with one legend.

    Parameters
    ----------
    puzzles
        Up to 120 puzzles or state graphs. Those of a list are numbered from 1, and those of a dict
        are headed by their keys.
    title, legend
        Your own title, or ``""`` for none; and False for no legend.
    fig
        A Figure or SubFigure to fill. By default, a new one.

    Returns
    -------
    matplotlib.figure.Figure
        The figure drawn on.

    Examples
    --------
    >>> fig = plot.boards([graphs.Monocycle.random(5, 5, seed=seed) for seed in range(6)])
    """
    if is_puzzle(puzzles) or hasattr(puzzles, "adj"):
        raise TypeError("boards takes a list or a dict of puzzles: for one, use plot.board")
    given = puzzles.items() if isinstance(puzzles, Mapping) else enumerate(puzzles, 1)
    levels = [(name, puzzle_in(level)) for name, level in islice(given, MAX_BOARDS + 1)]
    if not 0 < len(levels) <= MAX_BOARDS:
        raise ValueError(f"a sheet holds 1 to {MAX_BOARDS} levels, not {'more' if levels else 0}")
    frames = []
    for name, level in levels:
        puzzle, look = pictured(level, look_of(level), [level.start])
        heading = fill(label(name), 24, max_lines=2, placeholder="…")
        frames.append(Frame(heading, level.start, puzzle=puzzle, look=look))
    key = Legend(legend)
    fig = Strip(None, frames[0].look, frames).alone_in(fig, key)
    names = {name_of(level).partition(",")[0] for _, level in levels} - {UNNAMED}
    count = counted(len(levels), "level")
    finish(fig, key, title, f"{names.pop()}: {count}" if len(names) == 1 else count)
    return fig
