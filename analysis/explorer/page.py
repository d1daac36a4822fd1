"""An interactive page that links a puzzle's board to its state graph."""

import gzip
import json
import re
import zlib
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from string import Template

import numpy as np

from analysis.explanations.explain import explain_survey
from analysis.explanations.explanation import Explanation
from analysis.explanations.stops import place_of_stop
from analysis.explorer.data import Json, goals_to_show, page_data
from analysis.layout import Layout
from analysis.layout.positions import default_layout, place
from analysis.layout.sheets import Sheets
from analysis.survey.phrases import distance_in_words
from analysis.survey.survey import (
    Subject,
    Survey,
    board_of,
    compiled,
    numbered_graph,
    real_survey,
    survey_of,
)
from graphs.common.aliases import PathLike, State
from graphs.common.containers import Array
from graphs.common.wording import as_markup, counted
from graphs.digraph.numbered import NumberedGraph
from graphs.display.naming import has_own_labels, own_name, state_in_words
from graphs.display.notebook import png_url, with_fallback
from graphs.display.theme import LIVE, ROUTE
from graphs.display.thumbnails import Sketch, Stroke, thumbnail
from graphs.formats.files import write_text
from graphs.model.protocols import rules_in_words
from graphs.model.puzzle import is_puzzle
from graphs.model.states import with_field_names

MAX_STATES = 200_000

_MOST_SKETCHED = 5_000
_NO_GOAL_NAMED = "Look for a way to a goal."
_NOT_LIVE = (
    "To play it, run the cell or trust the notebook. In an export, untick “Sanitize HTML output”."
)

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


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
    _still: bytes | None = field(default=None, repr=False, compare=False)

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
        frame = (
            f'<iframe title="{as_markup(self.title)}" srcdoc="{escape(self.html)}" '
            'style="width:100%;height:680px;border:0"></iframe>'
        )
        return with_fallback(frame, f"{self.title}. {_NOT_LIVE}", self._still)


def explore(
    G: Subject,
    layout: Layout | None = None,
    *,
    title: str | None = None,
    description: str | None = None,
    hints: bool = True,
    dim: int = 2,
) -> Explorer:
    """Make a page on which to play the puzzle and walk its graph, of up to 200,000 states.

    Parameters
    ----------
    G
        A state graph, a puzzle or a ``Survey``. A graph with a key is played on its real states.
    layout
        How the graph is drawn, as in ``plot.state_graph``. By default, as sheets where that
        picture is, and otherwise by distance.
    title
        The page's heading.
    description
        How the game is played and won. By default, the puzzle's ``rules``.
    hints
        If false, the page opens showing nothing that gives the answer away.
    dim
        3 lays the graph out in space, where dragging turns it.

    Returns
    -------
    Explorer
        The page, which displays in a notebook and can be saved.

    Examples
    --------
    >>> ride = graphs.Monocycle.examples()[1]
    >>> analysis.explore(ride, title="Homework", hints=False).save("homework.html")
    """
    given = survey_of(compiled(G, MAX_STATES) if is_puzzle(G) else G)
    survey = real_survey(given)
    if isinstance(layout, Mapping) and (key := given.graph.graph.get("key")):
        by_key = {key(state): place for state, place in layout.items()}
        layout = {state: by_key[key(state)] for state in survey.graph if key(state) in by_key}
    G = survey.graph
    if len(G) > MAX_STATES:
        raise ValueError(
            f"a page holds at most {MAX_STATES:,} states, and this graph has {len(G):,}. Pass a "
            "part, such as graphs.state_graph(puzzle, depth=20) or analysis.optimal_subgraph(G)"
        )
    if not G:
        raise ValueError("the graph has no states to explore")
    diagram = numbered_graph(survey)
    if layout is None:
        layout = "sheets" if default_layout(survey, dim=dim) == "sheets" else "distance"
    points = place(diagram, survey, layout, dim) * ((1, -1) if layout == "board" else 1)
    sheets = Sheets(survey, diagram, None) if layout == "sheets" else None
    data = page_data(survey, diagram, points, layout in ("layers", "tree", "solutions"), sheets)
    title, still = title or _title(survey), _still(survey, diagram, points).png()
    is_lost = survey.length is None and survey.horizon is None and not survey.edit
    explanation = explain_survey(survey) if is_lost else None
    if board := data["board"]:
        board["stop"] = _stop(survey, explanation) if explanation else None
        if board["goal"] and not (description or rules_in_words(survey.puzzle)):
            board["goal"]["isHint"] = False  # or a player could not know what to do
    packed = _packed(data)
    page = Template(_asset("page.html")).substitute(
        title=as_markup(title),
        rules=_rules(survey, data) if description is None else as_markup(description),
        mode="" if hints else "no-hints",
        part=as_markup(_part_notice(survey)),
        explanation=as_markup(str(explanation or "")),
        hints="checked" if hints else "",
        still=png_url(still),
        style=stylesheet("page.css"),
        data=packed,
        checksum=zlib.crc32(repr((packed, title, description, hints)).encode()),
        script=joined_modules("page.js"),
    )
    return Explorer(title, page, still)


def _stop(survey: Survey, explanation: Explanation) -> Json | None:
    """Describe the place on the board that the reason for no solution names, if there is one."""
    cells, name = place_of_stop(survey.puzzle, explanation.data)
    reason = explanation.data.get("reason", "")
    return {"cells": list(cells), "name": name, "reason": reason} if cells else None


def _packed(data: Json) -> str:
    """Compress the data, as Base64, which has no character that HTML could mistake for markup."""
    text = json.dumps(data, separators=(",", ":"), default=float)
    return b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def _rules(survey: Survey, data: Json) -> str:
    """Write the puzzle's rules or, if it has none, at least its goal, as markup."""
    if rules := rules_in_words(survey.puzzle):
        return as_markup(rules)
    if data["board"] and data["board"]["goals"]:
        return "The goal is marked with a star."
    return as_markup(_goal_in_words(survey, data))


def _goal_in_words(survey: Survey, data: Json) -> str:
    if data["board"] and data["board"]["goal"] and not data["board"]["isPortrait"]:
        return "The goal is to make the board match the small picture."
    goals = goals_to_show(survey)
    if not goals:
        return _NO_GOAL_NAMED
    goal = _in_words(survey, goals[0], 80)
    if survey.goals and (survey.frontier or survey.edit):  # the puzzle may have others
        return f"The goal is to reach a state such as {goal}."
    if len(goals) == 1:
        return f"The goal is to reach {goal}."
    return f"The goal is to reach one of {len(goals):,} states, such as {goal}."


def _in_words(survey: Survey, state: State, width: int) -> str:
    if has_own_labels(survey.puzzle):
        return state_in_words(survey.puzzle, state, width)
    return with_field_names(state, width)


def _title(survey: Survey) -> str:
    name = own_name(survey.puzzle) or f"From {_in_words(survey, survey.start, 50)} to a goal"
    return f"{name}: {counted(len(survey.graph), 'state')}"


def _part_notice(survey: Survey) -> str:
    if survey.horizon is not None:
        within = distance_in_words(survey, survey.horizon)
        return f"This is only a part of the puzzle, which is whole within {within} of the start."
    if survey.edit:
        return "This graph is a part of the puzzle, or has been edited."
    return f"You begin at one of {len(survey.starts):,} starts." if len(survey.starts) > 1 else ""


def _still(survey: Survey, diagram: NumberedGraph, points: Array) -> Sketch:
    """Return the board or, if there is none to draw, the graph."""
    if board_of(survey) and (sketch := thumbnail(survey.puzzle, diagram.states[:1], "")):
        return sketch
    points = points[:, :2]
    pixels = 10 + 280 * (points - points.min(axis=0)) / max(np.ptp(points, axis=0).max(), 1e-9)
    edges = diagram.edges[:: len(diagram.edges) // _MOST_SKETCHED + 1]
    lines = [Stroke(ends, None, LIVE, 0.7) for ends in pixels[edges].tolist()]
    width, height = (int(side) + 10 for side in pixels.max(axis=0))
    return Sketch(width, height, list(lines))


def _asset(name: str) -> str:
    return (files(__package__) / "web" / name).read_text(encoding="utf-8")


def stylesheet(name: str) -> str:
    return Template(_asset(name)).substitute(route=ROUTE)


def joined_modules(entry: str) -> str:
    """Join a script with those that it imports. They share one scope, so no name may repeat."""
    sources: dict[str, str] = {}

    def visit(name: str) -> None:
        if name not in sources:
            source = _asset(name)
            for imported in _IMPORT.findall(source):
                visit(imported)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    visit(entry)
    return "\n".join(sources.values())
