"""Keeping a figure that is a notebook cell's result from appearing twice."""

import sys
from functools import partial

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.figure import Figure

_displayed: list[Figure] = []


def shown_once(fig: Figure) -> Figure:
    """When a cell ends pyplot shows every open figure, so a displayed one is closed first."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    if shell and "inline" in mpl.get_backend():
        callbacks = shell.events.callbacks["post_execute"]
        if _close_displayed not in callbacks:
            callbacks.insert(0, _close_displayed)
        vars(fig)["_repr_mimebundle_"] = partial(_note_displayed, fig)
    return fig


def _note_displayed(fig: Figure, **_: object) -> None:
    _displayed.append(fig)


def _close_displayed() -> None:
    while _displayed:
        plt.close(_displayed.pop())
