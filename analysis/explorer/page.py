"""An interactive page that links a puzzle's board to its state graph."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from string import Template

from analysis.explorer.data import page_data
from analysis.questions.layout import Layout
from analysis.questions.survey import Survey, part_note
from graphs.display.theme import ROUTE
from graphs.formats.files import write_text
from graphs.model.aliases import PathLike
from graphs.model.graph import Graph
from graphs.model.protocols import name_of
from graphs.model.wording import as_markup, counted

MAX_STATES = 200_000

_SCRIPTS = ("game.js", "drawing.js", "board.js", "graph.js", "panel.js", "main.js")


@dataclass(frozen=True)
class Explorer:
    """One self-contained page, which displays itself in a notebook.

    Attributes
    ----------
    title, html
        Its heading, and its whole source.
    """

    title: str
    html: str = field(repr=False)

    def save(self, path: PathLike) -> None:
        """Write the page to a file that any browser opens, with no network.

        Parameters
        ----------
        path
            The file to write.
        """
        write_text(path, self.html)

    def _repr_html_(self) -> str:
        # A frame keeps the page's keys and styles apart from the notebook's and other views'.
        return (
            f'<iframe title="{as_markup(self.title)}" srcdoc="{escape(self.html)}" '
            'style="width:100%;height:640px;border:0"></iframe>'
        )


def explore(G: Graph, layout: Layout | None = None, *, title: str | None = None) -> Explorer:
    """Make a page on which to play the puzzle and walk its graph, of up to 200,000 states.

    Parameters
    ----------
    G
        A state graph.
    layout
        How the whole graph is drawn, as in ``positions``. By default it is in layers where states
        have a cell, and otherwise by distance.
    title
        The page's heading.

    Returns
    -------
    Explorer
        The page, which displays in a notebook and can be saved.
    """
    survey = Survey(G)
    if len(G) > MAX_STATES:
        raise ValueError(
            f"a page holds at most {MAX_STATES:,} states, and this graph has {len(G):,}. Pass a "
            "part, such as graphs.state_graph(puzzle, depth=20) or analysis.optimal_subgraph(G)"
        )
    if not G:
        raise ValueError("the graph has no states to explore")
    title = title or f"{name_of(survey.puzzle)}: {counted(len(G), 'state')}{part_note(survey)}"
    data = json.dumps(page_data(survey, layout), separators=(",", ":")).encode()
    page = Template(_asset("page.html")).substitute(
        title=as_markup(title),
        style=Template(_asset("style.css")).substitute(route=ROUTE),
        # Base64 has no character that HTML could mistake for markup.
        data=b64encode(gzip.compress(data, 6, mtime=0)).decode(),
        script="\n".join(map(_asset, _SCRIPTS)),
    )
    return Explorer(title, page)


def _asset(name: str) -> str:
    return (files(__package__) / "web" / name).read_text(encoding="utf-8")
