"""What keeps rules from being spread."""

from graphs.model.board_rules import BoardRules

TOO_LARGE = "a table of every cell with every memory would be too large"


class CannotSpread(Exception):
    """The puzzle must be walked. The message says why."""


def require_spreadable(puzzle: object) -> BoardRules:
    if not isinstance(puzzle, BoardRules):
        raise CannotSpread("only a BoardPuzzle has rules that can be spread")
    kind, start = type(puzzle), puzzle.start
    if kind.moves is not BoardRules.moves or kind.is_goal is not BoardRules.is_goal:
        raise CannotSpread("the class replaces moves or is_goal, so step does not tell its rules")
    if not puzzle.move_names or None in tuple[object, ...](puzzle.move_names):
        raise CannotSpread("move_names is empty, or holds None")
    if type(start) is not kind.State:
        raise CannotSpread("the start is not of the class's State")
    if not (0 <= start[0] < len(puzzle.rows) and 0 <= start[1] < len(puzzle.rows[0])):
        raise CannotSpread("the start is off the board")
    return puzzle


def can_spread(puzzle: object) -> bool:
    try:
        require_spreadable(puzzle)
    except CannotSpread:
        return False
    return True
