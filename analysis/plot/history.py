"""How a design's score rose."""

from matplotlib.axes import Axes

from analysis.levels.design import Design
from analysis.plot.common.figures import dress_chart, new_axes
from analysis.plot.common.finishing import finish
from analysis.plot.common.legend import Legend
from graphs.common.wording import counted
from graphs.display.theme import LIVE


def history(
    design: Design, *, title: str | None = None, legend: bool = True, ax: Axes | None = None
) -> Axes:
    """Draw how the best score of ``analysis.design`` rose.

    Parameters
    ----------
    design
        What ``analysis.design`` returned.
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
    >>> ax = plot.history(analysis.design(cube, steps=300, seed=1))
    """
    if not isinstance(design, Design):
        raise TypeError(
            f"history draws what analysis.design returns, not a {type(design).__name__}"
        )
    ax, key = new_axes(ax, 6.5, 4), Legend(legend)
    steps, scores = zip(*design.history, (design.steps, design.score))
    ax.step(steps, scores, where="post", color=LIVE, gid="best")
    key.mark("best so far", color=LIVE)
    first = " (the first board that qualified)" if steps[0] else ""
    dress_chart(ax, "", "boards tried", "score")
    before, after = round(scores[0], 2), round(design.score, 2)
    finish(
        ax, key, title, f"From {before:g}{first} to {after:g} in {counted(design.steps, 'step')}"
    )
    return ax
