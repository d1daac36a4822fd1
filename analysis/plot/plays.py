"""What ``solution`` and ``animate`` draw: a graph's shortest solution, or a user's own."""

from typing import NamedTuple

from analysis.questions.alterations import board_of, require_board
from analysis.questions.survey import Survey, outcome
from graphs.model.graph import Graph
from graphs.model.look import Look
from graphs.model.places import look_of, require_look
from graphs.model.puzzle import Puzzle
from graphs.model.wording import counted
from graphs.search.solution import Solution


class Shown(NamedTuple):
    puzzle: Puzzle | None
    look: Look | None
    play: Solution
    is_won: bool
    outcome: str

    @classmethod
    def of(cls, subject: Graph | Solution, *, needs_board: bool = False) -> "Shown":
        if subject is None:
            raise TypeError("there is no solution to draw: pass the state graph, to see the board")
        if isinstance(subject, Solution):
            puzzle = subject.puzzle
            is_won = puzzle is None or bool(puzzle.is_goal(subject.states[-1]))
            moves = counted(subject.length, "move")
            result = f"solved in {moves}" if is_won else f"{moves}, not ending in a goal"
            look = require_look(puzzle) if needs_board else look_of(puzzle)
            return cls(puzzle, look, subject, is_won, result)
        survey = Survey(subject)
        look = require_board(survey) if needs_board else board_of(survey)
        play = survey.solution or Solution([], [survey.start])
        return cls(survey.puzzle, look, play, survey.solution is not None, outcome(survey))
