"""What ``explain`` says of a puzzle that can be solved."""

from analysis.questions.account import Account, first_arrival, goal_cells
from analysis.questions.survey import Survey
from graphs.model.remarks import Remarks
from graphs.model.states import short_label
from graphs.model.wording import counted, figure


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
    return Account("solvable", [*sentences, _risk(survey)], facts)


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
