"""What to write on a diagram's states and edges: the user's words, or else the puzzle's."""

from collections.abc import Callable, Mapping
from textwrap import fill
from typing import Any, TypeAlias

from analysis.layout import Layout
from analysis.layout.coordinates import field_names
from analysis.plot.common.legend import Legend
from analysis.plot.on_graph.lettering import Edge, Words
from analysis.survey.survey import Survey
from graphs.common.aliases import State
from graphs.common.wording import amount
from graphs.digraph.numbered import NumberedGraph
from graphs.display.naming import has_own_labels, state_label
from graphs.model.edge_costs import UNNAMED_MOVE
from graphs.model.places import look_of
from graphs.model.states import field_in_words, fields, label, same_state, short_label

_MOST_LABELS = 300
_MAX_NAMED = 120
"""With more edges than this, only a solution's moves are named."""

Labels: TypeAlias = bool | str | Mapping[State, object] | Callable[[State], object]
EdgeLabels: TypeAlias = (
    bool | Mapping[tuple[State, State], object] | Callable[[State, State, Any], object]
)


def words_for(
    survey: Survey,
    diagram: NumberedGraph,
    route: list[Edge],
    labels: Labels | None,
    edge_labels: EdgeLabels | None,
    *,
    by_default: bool,
    most_named: int = _MAX_NAMED,
) -> Words:
    """Collect the user's labels and, ``by_default``, the puzzle's own in place of any not given."""
    G, states = survey.graph, diagram.states
    texts: dict[int, object] = {}
    if labels is True or (labels is None and by_default):
        texts = {k: _wrapped(state_label(survey.puzzle, state)) for k, state in enumerate(states)}
    elif isinstance(labels, str):
        raise ValueError(f"no node has the attribute {labels!r}")
    elif labels:
        texts = dict(enumerate(map(labels if callable(labels) else labels.get, states)))
    names: dict[Edge, object] = {}
    for u, v in (
        diagram.edges.tolist() if edge_labels or (edge_labels is None and by_default) else ()
    ):
        state, after = states[u], states[v]
        if callable(edge_labels):
            names[u, v] = edge_labels(state, after, G[state][after])
        elif isinstance(edge_labels, Mapping):
            names[u, v] = edge_labels.get((state, after))
        elif edge_labels or len(diagram.edges) <= most_named or (u, v) in route:
            names[u, v] = _name_of_edge(survey, state, after)
    words = Words(
        {number: label(text) for number, text in texts.items() if text not in (None, "")},
        {edge: label(name) for edge, name in names.items() if name not in (None, "")},
    )
    if (count := max(len(words.states), len(words.moves))) > _MOST_LABELS:
        raise ValueError(
            f"that would be {count:,} labels, and the most is {_MOST_LABELS}: label only some "
            "states with a dict, or draw a part with around="
        )
    return words


def _wrapped(text: str) -> str:
    return text if "\n" in text else fill(text, 30, max_lines=4, placeholder="…")


def _name_of_edge(survey: Survey, state: State, after: State) -> str:
    """Name an edge's moves with their costs. One that is called by where it leads has no name."""
    names = []
    for move, target, cost in survey.moves(state):
        if same_state(target, after):
            name = "" if same_state(move, after) or move == UNNAMED_MOVE else short_label(move, 24)
            cost_text = amount(cost) if survey.has_costs else ""
            names.append(f"{name} ({cost_text})" if name and cost_text else name or cost_text)
    return short_label(", ".join(filter(None, names)), 40) if any(names) else ""


def explain_words(
    survey: Survey,
    words: Words,
    labels: Labels | None,
    edge_labels: EdgeLabels | None,
    legend: Legend,
    layout: Layout,
) -> None:
    names = list(fields(survey.start))
    if isinstance(layout, tuple | list) and words.states.get(0) != label(survey.start):
        axes = field_names(survey.start, layout)
        if labels is None and words.states and not has_own_labels(survey.puzzle):
            others = (field_in_words(name) for name in names if name not in axes)
            legend.mark(f"labels: {', '.join(others)}", ls="none")
        names = []
    is_plain = words.states and labels in (None, True) and not has_own_labels(survey.puzzle)
    if is_plain and len(names) > 1 and "0" not in names:
        legend.mark(f"labels: {', '.join(names)}", ls="none")
    if words.moves and edge_labels in (None, True) and survey.has_costs:
        legend.mark("a number on a move is its cost", ls="none")


def explain_cells(survey: Survey, legend: Legend) -> None:
    """Name the fields that a portrait shows side by side, as a small one has no room for that."""
    names = list(fields(survey.start))
    if look_of(survey.puzzle) is None and len(names) > 1 and "0" not in names:
        legend.mark(f"pictures: {', '.join(names)}", ls="none")
