"""Everything that the page knows, as JSON: states are numbered, and repeated things listed once."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from analysis.questions.alterations import board_of
from analysis.questions.layout import Diagram, Layout, default_layout
from analysis.questions.survey import Survey
from graphs.display import theme
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.aliases import State
from graphs.model.look import PALETTE, Look, Piece
from graphs.model.places import cell_of, is_located, pieces_of
from graphs.model.states import fields, label
from graphs.search.reading import move_of

_DEAD, _UNKNOWN = -1, -2
_RESOLUTION = 20_000
_THEME = ("RAMP", "INK", "PAPER", "FAINT", "ROUTE", "STAR", "LIVE")


def page_data(survey: Survey, layout: Layout | None) -> dict[str, Any]:
    G, diagram, look = survey.graph, Diagram.of(survey), board_of(survey)
    states = diagram.states
    layout = layout or default_layout(survey, beside_board=True)
    points = diagram.place(survey, layout)
    points -= points.min(axis=0)
    extent = points.max(axis=0) if layout == "layers" else points.max()
    points = (points / np.maximum(extent, 1e-9) * _RESOLUTION).round().astype(int)
    names, moves = _interned(str(move_of(edge)) for state in states for edge in G[state].values())
    to_goal = survey.distances_to_goal
    dead = set(survey.dead_states) if survey.frontier else set(states)
    sources, targets = diagram.edges.T
    return {
        "distance": [survey.distances.get(state, -1) for state in states],
        "toGoal": [to_goal.get(state, _DEAD if state in dead else _UNKNOWN) for state in states],
        "horizon": survey.horizon,
        "frontier": [diagram.index[state] for state in survey.frontier],
        "degrees": np.bincount(sources, minlength=len(states)).tolist(),
        "jumps": (targets - sources).tolist(),  # small numbers, which compress well
        "moves": moves,
        "moveNames": names,
        "x": points[:, 0].tolist(),
        "y": points[:, 1].tolist(),
        "stretch": layout == "layers",
        "theme": {"palette": PALETTE} | {name.lower(): getattr(theme, name) for name in _THEME},
        "fields": _fields(states),
        "board": look and _board(survey.puzzle, look, states),
    }


def _interned(items: Iterable[Hashable]) -> tuple[list[Any], list[int]]:
    """The distinct items, and each item's place among them."""
    places: dict[Hashable, int] = {}
    codes = [places.setdefault(item, len(places)) for item in items]
    return list(places), codes


def _fields(states: Sequence[State]) -> list[dict[str, Any]]:
    records, columns = [fields(state) for state in states], []
    for name in dict.fromkeys(name for record in records for name in record):
        values, codes = _interned(record.get(name, "-") for record in records)
        is_numeric = all(type(value) is int and abs(value) < 2**53 for value in values)
        labels = values if is_numeric else list(map(label, values))
        columns.append({"name": name, "values": labels, "codes": codes, "numeric": is_numeric})
    return columns


def _board(puzzle: object, look: Look, states: Sequence[State]) -> dict[str, Any]:
    cells = [cell_of(puzzle, state) for state in states]
    styles: dict[tuple[Any, ...], int] = {}

    def arrangement(state: State, row: int, col: int) -> tuple[int, ...]:
        """A style and an offset from the state's cell for each piece. Many states share one."""
        flat: list[int] = []
        for piece in pieces_of(puzzle, state):
            style = styles.setdefault(piece[1:], len(styles))
            flat += style, piece.cell[0] - row, piece.cell[1] - col
        return tuple(flat)

    arrangements, codes = _interned(arrangement(state, *cell) for state, cell in zip(states, cells))
    return {
        "rows": list(look.rows),
        "tiles": {char: {**t._asdict(), "ink": ink_on(t.color)} for char, t in look.tiles.items()},
        "goals": list(look.goals),
        "offset": look.offset,
        "hasRoute": is_located(states[0]),
        "row": [row for row, _ in cells],
        "col": [col for _, col in cells],
        "styles": [_style(Piece((0, 0), *style)) for style in styles],
        "arrangements": arrangements,
        "arrangementOf": codes,
    }


def _style(piece: Piece) -> dict[str, Any]:
    outline, label_at, height = shape_of(piece)
    return {
        "outline": np.round(outline, 3).tolist(),
        "labelAt": label_at,
        "labelHeight": height,
        "label": piece.label,
        "color": piece.color,
        "ink": ink_on(piece.color),
    }
