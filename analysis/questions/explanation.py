"""Why the answer is what it is."""

import textwrap
from dataclasses import dataclass
from typing import Any, cast

from analysis.questions.account import Account, Verdict
from analysis.questions.alterations import difference_from_rules
from analysis.questions.solvable import account_of_solvable
from analysis.questions.survey import Survey
from analysis.questions.unsolvable import account_of_unsolvable
from graphs.display.notebook import text_html
from graphs.model.graph import Graph
from graphs.model.protocols import HasRemarks, offers
from graphs.model.puzzle import Puzzle
from graphs.model.remarks import Remarks
from graphs.model.wording import counted


@dataclass(frozen=True, repr=False)
class Explanation:
    """A few ``sentences``, the ``data`` behind them, and a ``verdict``.

    The verdict is ``"solvable"``, ``"unknown"`` for a graph that was cut short of any goal, or the
    reason why there is no solution: ``"walled off"``, ``"cut off by the rules"``, ``"wrong state"``
    (the place is reached, but never as required), ``"edited"`` (the graph differs from the rules),
    or ``"no goal"`` where there is no place to name.
    """

    verdict: Verdict
    sentences: tuple[str, ...]
    data: dict[str, Any]

    def __str__(self) -> str:
        return " ".join(self.sentences)

    def __repr__(self) -> str:
        return textwrap.fill(str(self), 88)

    def _repr_html_(self) -> str:
        return text_html(str(self))


def explain(G: Graph) -> Explanation:
    """Say why the shortest solution is as long as it is, or why there is none.

    Parameters
    ----------
    G
        A state graph.

    Returns
    -------
    Explanation
        A few sentences, a verdict, and the data behind them.

    Examples
    --------
    >>> explain(graphs.state_graph(graphs.Monocycle("S#T"))).verdict
    'walled off'
    """
    survey = Survey(G)
    return explain_survey(survey, difference_from_rules(survey))


def explain_survey(survey: Survey, edit: str | None = None) -> Explanation:
    """``edit`` is how the graph differs from its rules, if it does."""
    puzzle, remarks = survey.puzzle, Remarks([])
    is_own = edit is None and not survey.frontier and "key" not in survey.graph.graph
    if is_own and offers(puzzle, HasRemarks) and survey.starts == [cast(Puzzle, puzzle).start]:
        remarks = puzzle.remarks(survey.distances)
    if survey.length is not None:
        account = account_of_solvable(survey, remarks, edit)
    elif survey.horizon is not None:
        account = _account_of_part(survey, survey.horizon)
    elif edit or not survey.starts:
        cause = f"It has been edited: {edit}." if survey.starts else "Its start has been removed."
        account = Account("edited", ["No goal can be reached in this graph.", cause], {})
    else:
        account = account_of_unsolvable(survey, remarks)
    data = {"length": survey.length, "states": len(survey.distances), **account.facts}
    return Explanation(account.verdict, tuple(account.sentences), {**data, **remarks.data})


def _account_of_part(survey: Survey, horizon: int) -> Account:
    dead, unknown = len(survey.dead_states), len(survey.unknown_states)
    states = counted(len(survey.distances), "state")
    lost = f", and {dead:,} cannot" if dead else ""
    sentences = [
        f"Whether the puzzle can be solved is unknown: this graph is only a part of it, and no "
        f"goal lies within {counted(horizon, 'move')}.",
        f"Of its {states}, {unknown:,} may still lead to one{lost}.",
    ]
    return Account("unknown", sentences, {"horizon": horizon, "unknown_states": unknown})
