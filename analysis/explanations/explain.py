"""``explain``: the verdict on a puzzle, with its reasons."""

from typing import cast

import networkx as nx

from analysis.explanations.explanation import Explanation
from analysis.explanations.insights import Facts, sentences_on
from analysis.explanations.obstacles import Findings, explain_unsolvable, is_own
from analysis.survey.phrases import distance_in_words, states_in_words
from analysis.survey.survey import Subject, Survey, survey_of, survey_of_new
from graphs.checks.claims import is_surely_hopeless
from graphs.common.budget import MAX_GRAPH_STATES
from graphs.common.errors import TooManyStates, advising_only
from graphs.common.wording import amount
from graphs.compile.state_graph import state_graph
from graphs.model.protocols import HasRemarks, Remarks, can_rely_on
from graphs.model.puzzle import Puzzle, require_puzzle
from graphs.search.on_graphs import warn_of_chance
from graphs.search.solve import solve

_QUICKLY_BUILT = 5_000


def explain(G: Subject) -> Explanation:
    """Say what is particular about a puzzle and its shortest solution, or why there is none.

    After the answer come up to four facts, those that tell most: the graph's shape and symmetry,
    the moves, what makes the puzzle hard, and where it can be lost. Symmetries, and what seldom
    changes, are looked for in up to 10,000 states: 30,000 for pieces on a board, 300 with a key.

    Parameters
    ----------
    G
        A state graph or a ``Survey``. Or a puzzle, of which as much is compiled as the answer
        needs and the limit on states allows.

    Returns
    -------
    Explanation
        A few sentences, a verdict, and the data behind them.

    Examples
    --------
    >>> analysis.explain(graphs.state_graph(graphs.Monocycle("S#T"))).verdict
    'walled off'
    """
    if isinstance(G, nx.Graph | Survey):
        return explain_survey(survey_of(G))
    with advising_only():
        return explain_puzzle(G)


def explain_puzzle(puzzle: Puzzle, max_states: int = MAX_GRAPH_STATES) -> Explanation:
    """Explain the whole graph if it is within the limit, and otherwise a part that decides it."""
    require_puzzle(puzzle)
    is_lost = is_surely_hopeless(puzzle)
    try:
        G = state_graph(
            puzzle, max_states=min(max_states, _QUICKLY_BUILT if is_lost else max_states)
        )
    except TooManyStates:
        found = None if is_lost else solve(puzzle, engine="scipy", max_states=max_states)
        if found is None and not is_lost:
            raise
        G = state_graph(puzzle, depth=found.length if found else 0, max_states=max_states)
    return explain_survey(survey_of_new(G))


def explain_survey(survey: Survey, *, in_brief: bool = False) -> Explanation:
    """Explain a graph. What takes long to find is left out ``in_brief``."""
    puzzle, remarks = survey.puzzle, Remarks([])
    is_lost = survey.cost is None and is_own(survey) and is_surely_hopeless(cast(Puzzle, puzzle))
    has_every_state = not (survey.frontier or survey.is_keyed)
    if (has_every_state or is_lost) and is_own(survey) and can_rely_on(puzzle, HasRemarks):
        remarks = puzzle.remarks(survey.reached)
    if survey.solution is not None:
        warn_of_chance(survey.graph, survey.solution)
        facts = Facts(survey, remarks)
        findings = Findings("solvable", sentences_on(facts, in_brief=in_brief), facts.data)
    elif survey.horizon is not None and is_lost:
        opening = "There is no solution, as is known without a search."
        reason = " ".join(remarks.sentences) or opening
        findings = Findings("no goal", [opening, *remarks.sentences], {"reason": reason})
    elif survey.horizon is not None:
        findings = _explain_part(survey, survey.horizon)
    elif survey.edit or not survey.starts:
        cause = f"It has been edited: {survey.edit or 'its start has been removed'}."
        findings = Findings("edited", ["No goal can be reached in this graph.", cause], {})
    else:
        findings = explain_unsolvable(survey, remarks)
    data = {"length": survey.length, "states": len(survey.reached), **findings.facts}
    if survey.has_costs:
        data["cost"] = survey.cost
    return Explanation(findings.verdict, tuple(findings.sentences), {**data, **remarks.data})


def _explain_part(survey: Survey, horizon: float) -> Findings:
    dead, unknown = len(survey.dead_states), len(survey.unknown_states)
    states = states_in_words(survey, len(survey.reached))
    lost = f", and {dead:,} cannot" if dead else ""
    near = f"lies within {distance_in_words(survey, horizon)}"
    if survey.has_costs:
        near = f"costs less than {amount(horizon)} to reach"
    sentences = [
        f"Whether the puzzle can be solved is unknown: this graph is only a part of it, and no "
        f"goal {near}.",
        f"Of its {states}, {unknown:,} may still lead to one{lost}.",
    ]
    if not set(survey.starts).isdisjoint(survey.live_states):
        sentences = [
            f"The puzzle can be solved, but the best solution is unknown: this graph is only a "
            f"part of it, and no goal {near}."
        ]
    if survey.edit:
        sentences.append(f"It has been edited too: {survey.edit}.")
    return Findings("unknown", sentences, {"horizon": horizon, "unknown_states": unknown})
