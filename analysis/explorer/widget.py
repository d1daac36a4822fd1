"""The editor's widget. The browser holds the strokes, and the kernel answers for each board."""

import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from math import prod
from typing import Any

import anywidget
import traitlets

from analysis.explorer.data import Json, look_data, piece_data, theme_data, tile_data
from analysis.explorer.page import explore, joined_modules, stylesheet
from analysis.levels.what_if import what_if
from analysis.questions.explanation import explain_survey
from analysis.questions.phrases import outcome
from analysis.questions.survey import Survey
from graphs.bases.grid import GridPuzzle
from graphs.compile import state_graph
from graphs.display.shapes import lanes
from graphs.display.thumbnails import MAX_CELLS, thumbnail
from graphs.formats.rows import usual_tiles
from graphs.model.aliases import Cell
from graphs.model.errors import ParseError, ParseWarning, TooManyStates
from graphs.model.look import plain_tile
from graphs.model.places import cell_of, is_located, look_in, pieces_of
from graphs.model.protocols import name_of
from graphs.model.settings import with_board


class Editor(anywidget.AnyWidget):
    """A board to paint on. ``puzzle`` is the latest valid board, and can be set and observed."""

    _esm = joined_modules("editor.js")
    _css = stylesheet("editor.css")

    puzzle = traitlets.Any()
    _rows = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _overlay = traitlets.Unicode("none").tag(sync=True)
    _kit = traitlets.Dict().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    def __init__(self, puzzle: GridPuzzle, max_states: int) -> None:
        super().__init__()
        self._max_states, self._is_following = max_states, False
        self.on_msg(self._on_message)
        self.puzzle = puzzle

    def __repr__(self) -> str:
        return f"<Editor of a {name_of(self.puzzle)}: run the cell to paint on it>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """Display the widget with a picture, for where there is no kernel."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if sketch := thumbnail(self.puzzle, [self.puzzle.start], "Run the cell to edit this board"):
            data["image/png"] = b64encode(sketch.png()).decode()
            metadata["image/png"] = {"width": sketch.width, "height": sketch.height}
        return data, metadata

    @traitlets.validate("puzzle")
    def _require_grid(self, proposal: Any) -> GridPuzzle:
        puzzle = proposal.value
        if not isinstance(puzzle, GridPuzzle):
            raise TypeError(f"the editor takes a puzzle on a grid, not {type(puzzle).__name__}")
        if not isinstance(puzzle.rows[0], str):
            raise ValueError("the editor paints a character a cell, and not longer numbers")
        if prod(puzzle.shape) > MAX_CELLS:
            raise ValueError(f"the editor takes boards of up to {MAX_CELLS:,} cells")
        return puzzle

    @traitlets.observe("puzzle")
    def _on_puzzle(self, change: Any) -> None:
        if not self._is_following:
            rows = list(self.puzzle.rows)
            _, answer = _answer_for(self.puzzle, rows, self._overlay, self._max_states)
            with self._following(), self.hold_sync():
                self._kit, self._rows, self._answer = _kit_for(self.puzzle), rows, answer

    @traitlets.observe("_rows", "_overlay")
    def _on_stroke(self, change: Any) -> None:
        if self._is_following:
            return
        puzzle, self._answer = _answer_for(self.puzzle, self._rows, self._overlay, self._max_states)
        if puzzle is not None:
            with self._following():
                self.puzzle = puzzle
            if self.puzzle is not puzzle and self.puzzle != puzzle:  # an observer has set another
                self._on_puzzle(None)

    def _on_message(self, _: object, message: object, buffers: object) -> None:
        try:
            self.send({"page": explore(state_graph(self.puzzle, max_states=self._max_states)).html})
        except (ValueError, TooManyStates) as error:
            self.send({"error": str(error)})

    @contextmanager
    def _following(self) -> Iterator[None]:
        """Silence the observers while one side is brought into line with the other."""
        self._is_following = True
        try:
            yield
        finally:
            self._is_following = False


def _kit_for(puzzle: GridPuzzle) -> Json:
    """Describe what no stroke changes: the tiles to paint with, and those that stand once."""
    look, puzzle_class = puzzle.look, type(puzzle)
    chars = dict.fromkeys(
        puzzle.floor + puzzle.wall + usual_tiles(puzzle_class) + "".join(puzzle.rows)
    )
    once = puzzle.space.once if puzzle.space else ""
    tiles = {char: look.tiles.get(char) or plain_tile(char) for char in chars}
    return {
        "theme": theme_data(),
        "tiles": [[char, tile_data(tile)] for char, tile in tiles.items()],
        "floor": puzzle.floor,
        "singles": [char for char in chars if char in puzzle.markers or once.count(char) == 1],
        "mostCells": MAX_CELLS,
    }


def _answer_for(
    model: GridPuzzle, rows: list[str], overlay: str, max_states: int
) -> tuple[GridPuzzle | None, Json]:
    """Return the puzzle with these rows, if they are valid, and the view of it."""
    answer: Json = {"for": [rows, overlay], "text": "\n".join(rows)}
    puzzle = None
    try:
        with warnings.catch_warnings(action="error", category=ParseWarning):
            puzzle = with_board(model, rows)
        answer |= _looks(puzzle)
        answer |= _findings(puzzle, overlay, max_states)
    except (ParseError, ParseWarning) as error:
        answer["error"] = f"This board is not valid: {error.cause}."
    except TooManyStates:
        answer["error"] = (
            f"This board has over {max_states:,} states. max_states= raises the limit."
        )
    except Exception as error:  # the user's own rules, whose traceback a widget would hide
        answer["error"] = f"{type(error).__name__}: {error}"
    return puzzle, answer


def _looks(puzzle: GridPuzzle) -> Json:
    look = look_in(puzzle, puzzle.look, [puzzle.start])
    pieces = list(map(piece_data, pieces_of(puzzle, puzzle.start)))
    return {"look": look_data(look), "pieces": pieces, "text": str(puzzle)}


def _findings(puzzle: GridPuzzle, overlay: str, max_states: int) -> Json:
    survey = Survey(state_graph(puzzle, max_states=max_states))
    states = survey.path if is_located(puzzle, puzzle.start) else []
    cells = [cell for cell, _ in groupby(cell_of(puzzle, state) for state in states)]
    marks: list[tuple[Cell, str, float | None]] = []
    if overlay == "reachability":
        nearest = {cell_of(puzzle, s): moves for s, moves in reversed(survey.distances.items())}
        farthest = max(1, *nearest.values())
        marks = [(cell, str(moves), moves / farthest) for cell, moves in nearest.items()]
    elif overlay == "what-if":
        lengths = what_if(puzzle).items()
        marks = [(cell, *_change(new, survey.cost)) for cell, new in lengths if new != survey.cost]
    findings = {
        "headline": outcome(survey).capitalize(),
        "explanation": str(explain_survey(survey)),
        "route": lanes(cells)[0] if cells else [],
        "marks": marks,
    }
    survey.graph.clear()  # now, or the collector would stall a later stroke with it
    return findings


def _change(new: float | None, old: float | None) -> tuple[str, float | None]:
    """Return a mark's text, and its place on the color ramp."""
    if new is None:
        return "×", None
    return (str(new), 0.25) if old is None else (f"{new - old:+g}", 0.25 if new < old else 0)
