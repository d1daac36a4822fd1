"""What the page and the editor draw, as JSON. States are numbered, and nothing is listed twice."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any, TypeAlias, cast

import numpy as np

from analysis.layout.sheets import Sheets
from analysis.survey.survey import Survey, board_of, each_move_of
from graphs.common.aliases import State
from graphs.common.containers import Array
from graphs.common.memory import collector_paused
from graphs.digraph.numbered import NumberedGraph
from graphs.display import theme
from graphs.display.motion import likeness, paths_of
from graphs.display.naming import has_own_labels, is_unnamed, name_of_piece, state_label
from graphs.display.portraits import Portrait, is_empty_place, portrait_of
from graphs.display.shapes import shape_of
from graphs.display.theme import ink_on
from graphs.model.look import PALETTE, Backing, Look, Piece, Tile
from graphs.model.places import (
    caption_of,
    cell_of,
    changed_tiles,
    each_piece,
    first_piece,
    is_located,
    is_one_piece,
    pieces_of,
    with_changes,
)
from graphs.model.protocols import (
    HasChangingTiles,
    HasMovePaths,
    HasProgress,
    WalksFreely,
    can_rely_on,
    goal_states_of,
    implements,
)
from graphs.model.puzzle import Puzzle, as_state
from graphs.model.states import field_columns, field_in_words, label, labels
from graphs.search.edits import differences_from_rules

_DEAD, _UNKNOWN = -1, -2
_NO_NAMES = ("piece", "cell", "pos", "position", "place", "at", "state", "tuple")
_RESOLUTION = 20_000
_MOST_GOALS_COMPARED = 2_000

Json: TypeAlias = dict[str, Any]


@collector_paused()
def page_data(
    survey: Survey,
    diagram: NumberedGraph,
    points: Array,
    stretch: bool,
    sheets: Sheets | None = None,
) -> Json:
    states, look, index = diagram.states, board_of(survey), diagram.index
    portrait = None if look else portrait_of(survey.puzzle, [*states, *goals_to_show(survey)[:1]])
    if sheets:
        points = np.vstack([points, *map(sheets.outline, range(len(sheets.values)))])
    points = points - points.min(axis=0)
    extent = points.max(axis=0) if stretch else points.max()
    points = (points / np.maximum(extent, 1e-9) * _RESOLUTION).round().astype(int)
    points[:, 1] = points[:, 1].max() - points[:, 1]
    points, corners = np.split(points, [len(states)])
    moves = each_move_of(survey, diagram)
    captions = list(map(str, moves.names))
    if has_own_labels(survey.puzzle):
        ends = map(states.__getitem__, moves.targets.tolist())
        captions = list(map(partial(_caption, survey.puzzle), moves.names, ends))
    names, codes = _interned(captions)
    choices = moves.sources.astype(np.int64) * len(names) + np.array(codes, int)
    to_goal = survey.distances_to_goal
    # What is lost in an edited graph may be won by the rules.
    dead = set() if survey.edit else set(survey.dead_states if survey.frontier else states)
    lacking = differences_from_rules(survey.graph, states) if survey.edit else ()
    return {
        "distance": [survey.distances.get(state, -1) for state in states],
        "toGoal": [to_goal.get(state, _DEAD if state in dead else _UNKNOWN) for state in states],
        "goals": [index[goal] for goal in survey.goals],
        "frontier": [index[state] for state in survey.frontier],
        "incomplete": sorted({index[d.state] for d in lacking if not d.is_addition}),
        "degrees": np.bincount(moves.sources, minlength=len(states)).tolist(),
        # Differences are small numbers, which compress well.
        "jumps": (moves.targets - moves.sources).tolist(),
        "moves": codes,
        "costs": moves.costs if survey.has_costs else None,
        "moveNames": names,
        "hasNamesakes": bool((np.diff(np.sort(choices)) == 0).any()),
        "areMovesNamed": not all(map(is_unnamed, moves.names, diagram.states_at(moves.targets))),
        "x": points[:, 0].tolist(),
        "y": points[:, 1].tolist(),
        "z": points[:, 2].tolist() if points.shape[1] > 2 else None,
        "stretch": stretch,
        "sheets": sheets
        and {
            "of": sheets.sheet_of.tolist(),
            "names": list(map(sheets.name, sheets.values)),
            "outlines": corners.reshape(-1, 4, 2).tolist(),
        },
        "theme": theme_data(),
        "fields": _fields(states),
        "labels": [state_label(survey.puzzle, state) for state in states]
        if has_own_labels(survey.puzzle)
        else None,
        "progress": _progress(survey.puzzle, states) if look else None,
        "board": _board(survey, survey.puzzle, look, states)
        if look
        else portrait and _board(survey, portrait, portrait.look, states),
    }


def _caption(puzzle: Puzzle | None, move: object, after: State) -> str:
    return state_label(puzzle, after) if is_unnamed(move, after) else str(move)


def _interned(items: Iterable[Hashable]) -> tuple[list[Any], list[int]]:
    """Return the distinct items, and each item's place among them."""
    places = defaultdict[Hashable, int](count().__next__)
    codes = list(map(places.__getitem__, items))
    return list(places), codes


def _fields(states: Sequence[State]) -> list[Json]:
    columns = []
    for name, column in field_columns(states, "-").items():
        values, codes = _interned(column)
        is_numeric = all(type(value) is int and abs(value) < 2**53 for value in values)
        texts = values if is_numeric else labels(values)
        columns.append(
            {"name": name, "title": field_in_words(name)}
            | {"values": texts, "codes": codes, "numeric": is_numeric}
        )
    return columns


def _progress(puzzle: Puzzle | None, states: Sequence[State]) -> Json | None:
    if can_rely_on(puzzle, HasProgress) and callable(puzzle.progress):
        values, codes = _interned(str(puzzle.progress(state)) for state in states)
    elif caption_of(puzzle, states[0]):
        values, codes = _interned(caption_of(puzzle, state) for state in states)
    else:
        return None
    return {"values": values, "codes": codes}


def _board(survey: Survey, puzzle: Any, look: Look, states: Sequence[State]) -> Json:
    """Describe the states as ``puzzle`` draws them: the survey's own, or a portrait."""
    cells = [cell_of(puzzle, state) for state in states]
    styles: dict[tuple[Any, ...], int] = {}

    def arrangement(state: State, row: int, col: int) -> tuple[int, ...]:
        """Return a style and an offset from the state's cell for each piece.

        Many states share one.
        """
        flat: list[int] = []
        for piece in each_piece(puzzle, state):
            style = styles.setdefault(piece[1:], len(styles))
            flat += style, piece.cell[0] - row, piece.cell[1] - col
        return tuple(flat)

    arrangements, codes = _interned(arrangement(state, *cell) for state, cell in zip(states, cells))
    changes, change_codes = [()], [0] * len(states)
    if implements(puzzle, HasChangingTiles):
        changes, change_codes = _interned(tuple(sorted(puzzle.tiles_at(s).items())) for s in states)
    tiles = dict(look.tiles)
    goal = None if look.goals else _goal_picture(survey, puzzle)
    for change in changes:
        tiles |= with_changes(look, dict(change)).tiles
    if goal:
        tiles |= with_changes(look, dict(goal["changes"])).tiles
    stacks = puzzle.stacks if isinstance(puzzle, Portrait) else []
    rows = [*look.rows, look.rows[0]] if stacks else look.rows  # with room for their numbers
    return {
        **look_data(replace(look, rows=rows, tiles=tiles)),
        "stacks": stacks,
        "firstStack": _first_number(survey) if stacks else 1,
        "loneName": _lone_name(puzzle, states),
        "hasPlayer": is_located(puzzle, states[0]),
        "hasRoute": is_one_piece(puzzle, states[0]),
        "row": [row for row, _ in cells],
        "col": [col for _, col in cells],
        "styles": [_style_data(Piece((0, 0), *style)) for style in styles],
        "arrangements": arrangements,
        "arrangementOf": codes,
        "changes": changes,
        "changeOf": change_codes,
        "paths": None if isinstance(puzzle, Portrait) else _paths(survey, states),
        "walksFrom": puzzle.walks_from if implements(puzzle, WalksFreely) else None,
        "goal": goal,
    }


def _first_number(survey: Survey) -> int:
    """Count the stacks from 0 if the names of the moves do."""
    names = (name for state in islice(survey.graph, 200) for name, *_ in survey.moves(state))
    return 0 if any(isinstance(n, str) and "0" in re.findall(r"[0-9]+", n) for n in names) else 1


def _lone_name(puzzle: Any, states: Sequence[State]) -> str:
    """Find the puzzle's word for a lone piece: its name or, if that varies, its state's class."""
    names = {first_piece(puzzle, state).name for state in states[:200]}
    words = [*names] * (len(names) == 1) + [type(states[0]).__name__.lower()]
    return next((word for word in words if word not in _NO_NAMES), "piece")


def _paths(survey: Survey, states: Sequence[State]) -> Json | None:
    """Return the paths that the puzzle gives for each edge, if it gives any."""
    if not implements(survey.puzzle, HasMovePaths):
        return None
    values, codes = _interned(
        tuple(map(tuple, paths_of(survey.puzzle, state, name)))
        for state in states
        for name, _, _ in survey.moves(state)
    )
    return {"values": values, "codes": codes} if any(values) else None


def goals_to_show(survey: Survey) -> Sequence[State]:
    """List the goals that can be reached, or else those that the puzzle names."""
    listed = goal_states_of(survey.puzzle) or []
    return survey.goals or [as_state(cast(Puzzle, survey.puzzle), goal) for goal in listed]


def names_its_goals(survey: Survey) -> bool:
    """Say whether the goals are given. One that only passes a test is what a player must find."""
    return bool(goal_states_of(survey.puzzle))


def _goal_picture(survey: Survey, puzzle: Any) -> Json | None:
    """Describe the pieces that stand alike in every goal or, if none do, one of the goals."""
    goals = goals_to_show(survey)
    if not goals:
        return None
    stride = len(goals) // _MOST_GOALS_COMPARED + 1
    first, *others = (pieces_of(puzzle, goal) for goal in goals[::stride])
    common = [piece for piece in first if all(piece in pieces for pieces in others)]
    common = [] if isinstance(puzzle, Portrait) else common
    is_whole = not (common and others)
    return {
        "pieces": list(map(piece_data, common or first)),
        "changes": list(changed_tiles(puzzle, goals[0]).items()) if is_whole else [],
        "isHint": not names_its_goals(survey),
        "isOneOfMany": is_whole and len(goals) > 1,
    }


def theme_data() -> Json:
    names = ("RAMP", "INK", "PAPER", "FAINT", "ROUTE", "STAR", "LIVE", "DEAD")
    return {"palette": PALETTE} | {name.lower(): getattr(theme, name) for name in names}


def tile_data(tile: Tile) -> Json:
    return {**tile._asdict(), "ink": ink_on(tile.color)}


def look_data(look: Look) -> Json:
    return {
        "rows": list(look.rows),
        "tiles": {char: tile_data(tile) for char, tile in look.tiles.items()},
        "goals": list(look.goals),
        "offset": look.offset,
        "lattice": look.lattice,
        "isPortrait": isinstance(look, Backing),
        "fences": sorted(look.fences),
    }


def _style_data(piece: Piece) -> Json:
    """Describe all of a piece but its cell. Only a piece of the same ``kind`` is taken for it."""
    outline, label_at, height, has_edge = shape_of(piece)
    return {
        "outline": np.round(outline, 3).tolist(),
        "hasEdge": has_edge,
        "labelAt": label_at,
        "labelHeight": height,
        "label": piece.label,
        "color": piece.color,
        "ink": ink_on(piece.color),
        "name": piece.name,
        "isBlank": is_empty_place(piece),
        "title": name_of_piece(piece).removeprefix("the "),
        "size": piece.size,
        "kind": label(likeness(piece)),
    }


def piece_data(piece: Piece) -> Json:
    return {"style": _style_data(piece), "cell": piece.cell}
