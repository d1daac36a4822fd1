"""What ``explain`` says of a puzzle that can be solved."""

from itertools import groupby

import networkx as nx

from analysis.questions.account import Account, first_arrival, goal_cells
from analysis.questions.decisions import choices_along
from analysis.questions.survey import Survey
from graphs.model.aliases import State
from graphs.model.remarks import Remarks
from graphs.model.states import short_label
from graphs.model.wording import counted, figure
from graphs.search.reading import move_of


def account_of_solvable(survey: Survey, remarks: Remarks, edit: str | None) -> Account:
    count = survey.optimal_solutions
    facts: dict[str, object] = {"optimal_solutions": count, "dead_states": len(survey.dead_states)}
    if not survey.length:
        return Account("solvable", ["The start is a goal, so the answer is 0."], facts)
    others = "no other is as short" if count == 1 else f"{figure(count)} are that short"
    sentences = [f"The shortest solution takes {counted(survey.length, 'move')}, and {others}."]
    if edit:
        sentences.append(f"That is in this graph, which has been edited: {edit}.")
    arrival = None if edit else first_arrival(survey, goal_cells(survey))
    if arrival is not None:
        facts["first_arrival"] = survey.distances[arrival]
    if remarks.sentences:
        sentences += remarks.sentences
    elif arrival is not None and survey.distances[arrival] < survey.length:
        sentences.append(
            f"A goal cell is first reached at {survey.distances[arrival]}, "
            f"but in the state {short_label(arrival)}, which does not win."
        )
    sentences.append(_risk(survey))
    if survey.horizon is None:
        path = survey.path
        for remark in (_first_fatal_move, _point_of_no_return, _longest_forced_stretch):
            sentences += remark(survey, path, facts)
    return Account("solvable", sentences, facts)


def _risk(survey: Survey) -> str:
    dead, states = len(survey.dead_states), len(survey.distances)
    if survey.fatal_moves or not set(survey.starts).isdisjoint(survey.dead_states):
        known = "at least " if survey.horizon is not None else ""
        share = f"{known}{dead:,} of its {states:,} states"
        return f"The game can be lost: from {share} no goal can be reached."
    if survey.horizon is not None:
        return "Whether the game can be lost is unknown, as this graph is only a part of it."
    if dead:
        return f"The game cannot be lost: its {counted(dead, 'dead state')} can only follow a win."
    return f"The game cannot be lost: a goal can be reached from all {counted(states, 'state')}."


def _first_fatal_move(survey: Survey, path: list[State], facts: dict[str, object]) -> list[str]:
    if not survey.fatal_moves:
        return []
    facts["first_fatal_move"] = state, move, _ = survey.fatal_moves[0]
    number = survey.distances[state] + 1
    where = "the start" if number == 1 else short_label(state)
    return [f"The soonest way to lose is move {number}, {short_label(move, 30)} from {where}."]


def _point_of_no_return(survey: Survey, path: list[State], facts: dict[str, object]) -> list[str]:
    """The first move of the solution after which its start is out of reach."""
    can_return = {path[0], *nx.ancestors(survey.graph, path[0])}
    number = next((k for k, state in enumerate(path) if state not in can_return), None)
    facts["point_of_no_return"] = number
    if number is None:
        return []
    move = short_label(move_of(survey.graph[path[number - 1]][path[number]]), 30)
    return [f"On a shortest solution, move {number} ({move}) is the first that cannot be undone."]


def _longest_forced_stretch(
    survey: Survey, path: list[State], facts: dict[str, object]
) -> list[str]:
    steps = enumerate(choices_along(survey.graph, path), 1)
    runs = [list(run) for is_forced, run in groupby(steps, lambda s: len(s[1]) == 1) if is_forced]
    longest = max(runs, key=len, default=[])
    facts["longest_forced_stretch"] = len(longest)
    if len(longest) < 2:
        choices = len(path) - 1 - len(runs)
        return [f"A shortest solution has a real choice at {choices:,} of its moves."]
    moves = f"{longest[0][0]} to {longest[-1][0]}"
    return [f"The longest forced stretch, with one way forward, is moves {moves}."]
