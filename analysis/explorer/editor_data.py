"""What the editor shows, as JSON."""

import warnings
from itertools import groupby

from analysis.explorer.board_data import Json, look_data, piece_data, theme_data, tile_data
from analysis.levels.counterfactuals import what_if
from analysis.questions.explanation import explain_survey
from analysis.questions.survey import Survey, outcome
from graphs.bases.grid import GridPuzzle
from graphs.compile.collector import collector_paused
from graphs.compile.digraph import state_graph
from graphs.display.shapes import lanes
from graphs.display.thumbnails import MAX_CELLS
from graphs.formats.rows import usual_tiles
from graphs.model.aliases import Cell
from graphs.model.errors import ParseError, ParseWarning, TooManyStates
from graphs.model.look import plain_tile
from graphs.model.places import cell_of, is_located, look_in, pieces_of
from graphs.model.settings import with_board


def kit_for(puzzle: GridPuzzle) -> Json:
    """What does not change with a stroke: the tiles to paint with, and those that stand once."""
    look, kind = puzzle.look, type(puzzle)
    chars = dict.fromkeys(puzzle.floor + puzzle.wall + usual_tiles(kind) + "".join(puzzle.rows))
    once = puzzle.space.once if puzzle.space else ""
    tiles = {char: look.tiles.get(char) or plain_tile(char) for char in chars}
    return {
        "theme": theme_data(),
        "tiles": [[char, tile_data(tile)] for char, tile in tiles.items()],
        "floor": puzzle.floor,
        "singles": [char for char in chars if char in puzzle.markers or once.count(char) == 1],
        "mostCells": MAX_CELLS,
    }


def answer_for(
    model: GridPuzzle, rows: list[str], overlay: str, max_states: int
) -> tuple[GridPuzzle | None, Json]:
    """The puzzle with these rows, if they are valid, and the view of it."""
    answer: Json = {"for": [rows, overlay], "text": "\n".join(rows)}
    puzzle = None
    try:
        with warnings.catch_warnings(action="error", category=ParseWarning):
            puzzle = with_board(model, rows)
        answer |= _looks(puzzle)
        with collector_paused():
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
    states = survey.path if is_located(puzzle.start) else []
    cells = [cell for cell, _ in groupby(cell_of(puzzle, state) for state in states)]
    marks: list[tuple[Cell, str, float | None]] = []
    if overlay == "reachability":
        nearest = {cell_of(puzzle, s): moves for s, moves in reversed(survey.distances.items())}
        farthest = max(1, *nearest.values())
        marks = [(cell, str(moves), moves / farthest) for cell, moves in nearest.items()]
    elif overlay == "what-if":
        lengths = what_if(puzzle).items()
        marks = [
            (cell, *_change(new, survey.length)) for cell, new in lengths if new != survey.length
        ]
    findings = {
        "headline": outcome(survey).capitalize(),
        "explanation": str(explain_survey(survey)),
        "route": lanes(cells)[0] if cells else [],
        "marks": marks,
    }
    survey.graph.clear()  # now, or the collector would stall a later stroke with it
    return findings


def _change(new: int | None, old: int | None) -> tuple[str, float | None]:
    """A mark's text, and its place on the color ramp."""
    if new is None:
        return "×", None
    return (str(new), 0.25) if old is None else (f"{new - old:+}", 0.25 if new < old else 0)
