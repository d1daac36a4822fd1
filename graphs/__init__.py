"""Compile a puzzle into a networkx graph of its states, and solve it.

>>> G = state_graph(Monocycle(["S....T"]))
>>> solve(G).length
6
"""

from graphs._board import BoardPuzzle
from graphs._check import check
from graphs._compile.digraph import state_graph
from graphs._errors import ParseError, ParseWarning, TooManyStates
from graphs._export import export
from graphs._look import COMPASS, Look, Piece, Tile
from graphs._puzzle import Puzzle, define
from graphs._search import solve, solve_all
from graphs._solution import Solution, replay
from graphs._space import BoardSpace
from graphs._wording import Remarks
from graphs.puzzles.bloxorz import Bloxorz
from graphs.puzzles.monocycle import Monocycle
from graphs.puzzles.robot import Robot
from graphs.puzzles.rush_hour import RushHour
from graphs.puzzles.sliding_tiles import SlidingTiles
from graphs.puzzles.sokoban import Sokoban
from graphs.puzzles.traveling_cube import TravelingCube

__all__ = [
    "COMPASS",
    "Bloxorz",
    "BoardPuzzle",
    "BoardSpace",
    "Look",
    "Monocycle",
    "ParseError",
    "ParseWarning",
    "Piece",
    "Puzzle",
    "Remarks",
    "Robot",
    "RushHour",
    "SlidingTiles",
    "Sokoban",
    "Solution",
    "Tile",
    "TooManyStates",
    "TravelingCube",
    "check",
    "define",
    "export",
    "replay",
    "solve",
    "solve_all",
    "state_graph",
]
