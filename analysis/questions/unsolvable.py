"""What ``explain`` says of a puzzle that cannot be solved."""

from analysis.questions.account import Account, first_arrival, goal_cells
from analysis.questions.alterations import board_of
from analysis.questions.reasons import broken_invariant, stopping_tile
from analysis.questions.survey import Survey
from analysis.questions.walls import can_jump, rooms_of
from graphs.model.aliases import Cell
from graphs.model.look import Look
from graphs.model.places import footprint
from graphs.model.remarks import Remarks
from graphs.model.states import short_label
from graphs.model.wording import counted, listed

_MOST_LISTED = 4


def account_of_unsolvable(survey: Survey, remarks: Remarks) -> Account:
    origin = "the start leads" if len(survey.starts) == 1 else "the starts lead"
    states = counted(len(survey.distances), "state")
    opening = [f"There is no solution: {origin} to {states}, and no goal.", *remarks.sentences]
    look, targets = board_of(survey), list(remarks.targets or goal_cells(survey))
    if look is None or not targets or "key" in survey.graph.graph:
        verdict, symptoms, facts = _without_a_place(survey)
    else:
        verdict, symptoms, facts = _on_a_board(survey, look, targets, remarks)

    reasons = []
    if verdict != "walled off" and not remarks.sentences and (tile := stopping_tile(survey)):
        reasons, facts["obstacle"] = [tile[0]], tile[1]
    elif verdict in ("wrong state", "no goal") and (broken := broken_invariant(survey)):
        reasons, facts["invariant"] = [broken[0]], broken[1]
    if verdict == "no goal" and (reasons or remarks.sentences):
        symptoms = []  # that play goes in circles adds nothing to a reason
    return Account(verdict, opening + symptoms + reasons, facts)


def _without_a_place(survey: Survey) -> Account:
    G, depth = survey.graph, max(survey.distances.values())
    stuck = sum(not G[state] for state in survey.distances)
    has_loop = any(state in G[state] for state in survey.distances)
    ways = ["go in circles"] if has_loop or len(survey.components) < len(survey.distances) else []
    if stuck:
        ways.append(f"end in {counted(stuck, 'state')} with no move")
    sentence = (
        f"Nothing new appears after {counted(depth, 'move')}: play can only {listed(ways, 'or')}."
    )
    return Account("no goal", [sentence], {"depth": depth, "stuck_states": stuck})


def _on_a_board(survey: Survey, look: Look, targets: list[Cell], remarks: Remarks) -> Account:
    facts: dict[str, object] = {"targets": targets}
    where = listed(targets, "or") if len(targets) <= _MOST_LISTED else "any goal cell"
    if remarks.arrived:
        sentence = f"So {where} is within reach, but never in the required state."
        return Account("wrong state", [sentence], facts)
    arrival = None if remarks.targets else first_arrival(survey, targets)
    if arrival is not None:
        facts["first_arrival"] = moves = survey.distances[arrival]
        cell = next(c for c in footprint(survey.puzzle, arrival) if c in targets)
        sentence = (
            f"The goal cell {cell} is reached at {moves}, as {short_label(arrival)}, "
            "but never in the required state."
        )
        if remarks.sentences:
            sentence = f"So {cell} is within reach, but never in the required state."
        return Account("wrong state", [sentence], facts)

    visited = {cell for state in survey.distances for cell in footprint(survey.puzzle, state)}
    ours, theirs = rooms_of(look, visited), rooms_of(look, targets)
    if ours and theirs and ours.isdisjoint(theirs) and not can_jump(survey):
        sentence = f"The piece is walled off from {where}: no chain of free cells leads there."
        return Account("walled off", [sentence], facts)
    cells = counted(len(visited), "cell")
    # From the start, for a piece that jumps may visit the target's room though no cells lead there.
    if rooms_of(look, footprint(survey.puzzle, *survey.starts)) & theirs:
        sentence = f"Free cells lead to {where}, but under the rules the piece visits only {cells}."
    else:
        sentence = f"Under the rules the piece visits only {cells}, and never {where}."
    return Account("cut off by the rules", [sentence], facts)
