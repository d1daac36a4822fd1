"""Saying what a survey's figures are, and what they count, in titles and sentences."""

from math import inf

from analysis.survey.survey import Survey, way_to
from graphs.common.aliases import State
from graphs.common.wording import amount, counted, figure
from graphs.display.naming import state_in_words
from graphs.model.puzzle import is_puzzle
from graphs.model.states import label
from graphs.rules.record import has_no_goal

ONE_FOR_EACH_KEY = "one state for each key"
_MOST_LETTERS, _MOST_ITEMS = 160, 9
NO_GOAL = "no goal is set"


def distance_in_words(survey: Survey, distance: float) -> str:
    return f"a cost of {amount(distance)}" if survey.has_costs else counted(int(distance), "move")


def count_in_words(count: int | float, is_exact: bool) -> str:
    """Say how many shortest solutions there are, as far as that is known."""
    if count == inf:
        return "infinitely many"
    return figure(int(count)) if is_exact else f"at least {figure(int(count))}"


def outcome(survey: Survey) -> str:
    """Say in a few words, for a title, whether and how soon the puzzle is solved."""
    if survey.cost is not None:
        return (
            f"solved {'at' if survey.has_costs else 'in'} {distance_in_words(survey, survey.cost)}"
        )
    if has_no_goal(survey.puzzle):
        return NO_GOAL
    if survey.horizon is None:
        return "no solution"
    return f"unknown beyond {distance_in_words(survey, survey.horizon)}"


def caveats(survey: Survey, *, with_edit: bool = True) -> list[str]:
    """List the ways in which a graph's figures are not simply those of its puzzle."""
    found = []
    if survey.horizon is not None:
        found.append(f"only a part, whole within {distance_in_words(survey, survey.horizon)}")
    if survey.is_keyed:
        found.append(ONE_FOR_EACH_KEY)
    if len(survey.starts) > 1:
        found.append(f"from the nearest of {len(survey.starts):,} starts")
    elif is_puzzle(survey.puzzle) and not set(survey.starts) <= {survey.puzzle.start}:
        found.append("from another start")
    if with_edit and survey.edit:
        found.append("an edited graph")
    return found


def scope_note(survey: Survey) -> str:
    """Say, to end a title, what its figures count."""
    found = caveats(survey)
    return f" ({'; '.join(found)})" if found else ""


def answer_in_words(survey: Survey) -> str:
    """Give a title its second line: the outcome, and what the figures count."""
    text = outcome(survey) + scope_note(survey)
    return text[0].upper() + text[1:]


def states_in_words(survey: Survey, number: int) -> str:
    if survey.is_keyed:
        return counted(number, "class of states", "classes of states")
    return counted(number, "state")


def state_or_way(survey: Survey, state: State) -> str | None:
    """Write a state if that is short, and otherwise the moves that lead to it, if those are."""
    words = state_in_words(survey.puzzle, state, 2 * _MOST_LETTERS)
    if len(words) <= _MOST_LETTERS and words.count(",") < _MOST_ITEMS:
        return words
    way = way_to(survey, state)
    moves = ", ".join(map(label, way.moves))
    if len(survey.starts) > 1 or not 0 < len(moves) <= _MOST_LETTERS:
        return None
    return f"the state after {moves}"
