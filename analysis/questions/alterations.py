"""Noticing that a graph is no longer what its puzzle's rules give."""

from analysis.questions.survey import Survey
from graphs.model.aliases import State
from graphs.model.look import Look
from graphs.model.places import is_located, look_of, pieces_of, require_look
from graphs.model.puzzle import Puzzle, moves_of
from graphs.model.states import one_of_each_shape, short_label
from graphs.model.wording import brief


def difference_from_rules(survey: Survey) -> str | None:
    """The first one. To blame the board or the rules for what an edit did would be false."""
    puzzle, G = survey.puzzle, survey.graph
    if not isinstance(puzzle, Puzzle):
        return None
    if strangers := strange_nodes(survey):
        return f"{short_label(strangers[0])} is none of the puzzle's states"
    key = G.graph.get("key", lambda state: state)
    moves, goals, frontier = moves_of(puzzle), set(survey.goals), set(survey.frontier)
    for state in survey.distances:
        if bool(puzzle.is_goal(state)) != (state in goals):
            return f"by the rules, {short_label(state)} is {'no' if state in goals else 'a'} goal"
        allowed = {key(after): name for name, after in moves(state)}
        drawn = {key(after): after for after in G[state]}
        if allowed.keys() == drawn.keys():
            continue
        for after in (drawn[k] for k in drawn if k not in allowed):
            return f"no move leads from {short_label(state)} to {short_label(after)}"
        if state not in frontier:
            name = next(allowed[k] for k in allowed if k not in drawn)
            return f"the rules allow {brief(name)} from {short_label(state)}"
    return None


def strange_nodes(survey: Survey) -> list[State]:
    """Added nodes, such as "END", that the puzzle can neither play nor draw: one of each type."""
    puzzle = survey.puzzle
    if not isinstance(puzzle, Puzzle):
        return []
    nodes = one_of_each_shape([survey.start, *survey.graph])
    others = [node for node in nodes if type(node) is not type(puzzle.start)]
    return [node for node in others if not _is_playable(puzzle, node)]


def _is_playable(puzzle: Puzzle, node: State) -> bool:
    try:
        list(moves_of(puzzle)(node))
        if look_of(puzzle) is not None:
            pieces_of(puzzle, node)
    except Exception:  # the rules were not written for such a node
        return False
    return is_located(node) == is_located(puzzle.start)


def board_of(survey: Survey) -> Look | None:
    """The puzzle's look, if every node of the graph can be drawn on it."""
    look = look_of(survey.puzzle)
    return None if look is None or strange_nodes(survey) else look


def require_board(survey: Survey) -> Look:
    look = require_look(survey.puzzle)
    for node in strange_nodes(survey):
        raise ValueError(
            f"this needs a board, and the node {brief(node)} has no place on it, being none of the "
            "puzzle's states: remove it, or use state_graph, components, stats or solution"
        )
    return look
