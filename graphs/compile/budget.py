"""The race between spreading and walking.

Which is quicker depends on how much of a puzzle is reachable, and nobody knows that beforehand.
So before each piece of its work, spreading lets the walk advance in proportion to the cost.
"""

from graphs.compile.walk import Walk

# The states that the walk may expand for one unit of each kind of work.
PER_QUESTION = 0.3
PER_ANSWER = 1 / 20_000
PER_CELL = 1 / 200
PER_TABLE_STATE = 1 / 2_000

_CELLS_TO_PAY = 100


class WalkFinished(Exception):
    """The walk has won the race."""


class Budget:
    """What spreading may spend. With no walk to race, there is no end to it."""

    def __init__(self, walk: Walk | None = None) -> None:
        self.per_question = PER_QUESTION
        self._walk = walk
        self._owed = 0.0

    def serve_only(self, cells: int) -> None:
        """Answers that serve only one small board hardly pay, so the walk gets a larger share."""
        self.per_question = max(PER_QUESTION, (_CELLS_TO_PAY / cells) ** 2)

    def charge(self, units: int, rate: float) -> None:
        if self._walk is None:
            return
        states, self._owed = divmod(self._owed + units * rate, 1)
        self._walk.advance(int(states))
        if self._walk.finished:
            raise WalkFinished("the puzzle reaches so few states that a walk found them all first")
