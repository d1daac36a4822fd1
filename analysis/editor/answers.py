"""What the editor says of a board: the verdict, the reason and an overlay."""

from typing import Literal

from analysis.explanations.explain import explain_survey
from analysis.explorer.data import Json
from analysis.levels.what_if import what_if
from analysis.survey.phrases import outcome
from analysis.survey.survey import Survey, survey_of_new
from graphs.bases.grid import GridPuzzle
from graphs.common.aliases import Cell
from graphs.common.errors import TooManyStates
from graphs.common.wording import amount
from graphs.compile.state_graph import state_graph
from graphs.display.segments import route_in_legs
from graphs.display.shapes import lanes
from graphs.model.moves import same_cost
from graphs.model.places import cell_of, require_look
from graphs.model.protocols import HasHeuristic, can_rely_on
from graphs.search.solve import solve
from graphs.solution import Solution, size_in_words

_NEEDS_GRAPH = "This overlay is not drawn, as it needs the whole graph. max_states= allows more."
_NO_EDIT = "No one wall more, and no one tile turned to floor, would"


def answer_for(puzzle: GridPuzzle, overlay: str, max_states: int) -> Json:
    try:
        survey = survey_of_new(state_graph(puzzle, max_states=max_states))
    except TooManyStates:
        return _answer_without_graph(puzzle, overlay, max_states)
    answer: Json = {
        "headline": outcome(survey).capitalize(),
        "explanation": str(explain_survey(survey, in_brief=True)),
        "isPlayable": True,
    }
    if overlay == "route":
        answer |= _route(puzzle, survey.solution)
    elif overlay == "reachability":
        answer |= _reachability(puzzle, survey)
    elif overlay == "what-if":
        answer |= _what_if(puzzle, survey)
    else:
        answer["key"] = "No route or distances are drawn, as a state has no player."
    survey.graph.clear()  # now, or the collector would stall a later stroke with it
    return answer


def _answer_without_graph(puzzle: GridPuzzle, overlay: str, max_states: int) -> Json:
    """Search for one solution, which takes fewer states than the whole graph."""
    too_large = f"This board has over {max_states:,} states"
    methods: tuple[Literal["bfs", "astar", "greedy"], ...] = (
        ("astar", "greedy") if can_rely_on(puzzle, HasHeuristic) else ("bfs",)
    )
    for method in methods:
        try:
            found = solve(puzzle, method=method, max_states=max_states)
        except TooManyStates:
            continue
        headline = "No solution" if found is None else f"Solved in {size_in_words(found)}"
        return {
            "headline": headline,
            "explanation": f"{too_large}, so it was only searched for a solution.",
            **(_route(puzzle, found) if overlay == "route" else {"key": _NEEDS_GRAPH}),
        }
    return {"headline": f"{too_large}. max_states= raises the limit."}


def _route(puzzle: GridPuzzle, found: Solution | None) -> Json:
    """Cut a route that would be a tangle into legs, of which one is shown at a time."""
    if found is None:
        return {"key": "There is no route to draw."}
    name, parts = route_in_legs(puzzle, require_look(puzzle), found.states, found.moves)
    legs = [
        {"title": f"{name} {leg.value}", "cells": [(y, x) for x, y in lanes(leg.cells)[0]]}
        for leg in parts
    ]
    route = "a shortest route" if found.is_shortest else "that route"
    key = f"The line is {route}" + (f", for one {name} at a time." if name else ".")
    return {"legs": legs, "key": key}


def _reachability(puzzle: GridPuzzle, survey: Survey) -> Json:
    nearest = {cell_of(puzzle, state): far for state, far in reversed(survey.distances.items())}
    farthest = max(1, *nearest.values())
    measure = "least cost" if survey.has_costs else "fewest moves"
    return {
        "marks": [(cell, amount(far), far / farthest) for cell, far in nearest.items()],
        "marksOffset": require_look(puzzle).offset,
        "key": f"Each number is the {measure} to get there.",
    }


def _what_if(puzzle: GridPuzzle, survey: Survey) -> Json:
    """Mark the cells whose edit changes the answer, each with a text and a place on the ramp."""
    old, measure = survey.cost, "cost" if survey.has_costs else "length"
    changes = {
        cell: new
        for cell, new in what_if(puzzle).items()
        if not (new is old if new is None or old is None else same_cost(new, old))
    }
    edit = "if that floor were a wall, or that other tile floor"
    if old is None:
        marks: list[tuple[Cell, str, float | None]] = [
            (cell, amount(new or 0), 0.25) for cell, new in changes.items()
        ]
        key = f"Each number is the {measure} of the solution that there would be {edit}."
        return {"marks": marks, "key": key if marks else f"{_NO_EDIT} make it solvable."}
    marks = [
        (cell, "×", None)
        if new is None
        else (cell, "+-"[new < old] + amount(abs(new - old)), 0.25 if new < old else 0)
        for cell, new in changes.items()
    ]
    key = f"Each number is the change in {measure} {edit}. With ×, there would be no solution."
    return {"marks": marks, "key": key if marks else f"{_NO_EDIT} change the {measure}."}
