"""How a design's score rose."""

from matplotlib.axes import Axes

from analysis.levels.design import Design
from analysis.plot.common.figures import (
    Legend,
    add_title,
    dress_chart,
    new_axes,
)
from graphs.common.wording import counted
from graphs.display.theme import LIVE


def history(design: Design, *, ax: Axes | None = None) -> Axes:
    """Draw how the best score of ``analysis.design`` rose.

    Parameters
    ----------
    design
        What ``analysis.design`` returned.
    ax
        Where to draw. By default, a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The Axes drawn on.

    Examples
    --------
    >>> cube = graphs.TravelingCube.examples()[0]
    >>> ax = plot.history(analysis.design(cube, steps=300, seed=1))
    """
    if not isinstance(design, Design):
        raise TypeError(
            f"history draws what analysis.design returns, not a {type(design).__name__}"
        )
    ax, legend = new_axes(ax, 6.5, 4), Legend()
    steps, scores = zip(*design.history, (design.steps, design.score))
    ax.step(steps, scores, where="post", color=LIVE, gid="best")
    legend.mark("best so far", color=LIVE)
    first = " (the first board that qualified)" if steps[0] else ""
    dress_chart(ax, "", "boards tried", "score")
    before, after = round(scores[0], 2), round(design.score, 2)
    add_title(ax, f"From {before:g}{first} to {after:g} in {counted(design.steps, 'step')}")
    legend.draw(ax, drop=36)
    return ax
