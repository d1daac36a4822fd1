"""Puzzles with no board, won by pointing; and games whose pieces are found in their states."""

from itertools import pairwise

import pytest

import analysis
import graphs
from graphs.display.portraits import is_empty_place, portrait_of
from graphs.model.places import cell_of
from tests import boards, classics
from tests.analysis.explorer.test_playing import CARS, PHONE, history
from tests.browser import drag, on_board, status
from tests.games import GAMES

pytestmark = pytest.mark.browser


def restack(pegs):
    for source, pile in enumerate(pegs):
        for target, other in enumerate(pegs):
            if pile and source != target and (not other or other[-1] > pile[-1]):
                after = {source: pile[:-1], target: (*other, pile[-1])}
                yield f"{source}-{target}", tuple(after.get(k, p) for k, p in enumerate(pegs))


DISCS = graphs.define(((3, 2, 1), (), ()), restack, ((), (), (3, 2, 1)))
NO_BOARD = {
    "toads": classics.TOADS,
    "water": classics.TUBES,
    "pegs": classics.PEGS,
    "discs": DISCS,
    "ferry": classics.FERRY,
}


def changed_cells(portrait, state, after):
    """Those that lose a thing come first."""
    pairs = [(a, b) for a, b in zip(portrait.pieces(state), portrait.pieces(after)) if a != b]
    return [old.cell for old, _ in sorted(pairs, key=lambda pair: is_empty_place(pair[0]))]


@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize("puzzle", NO_BOARD.values(), ids=NO_BOARD)
def test_a_puzzle_with_no_board_is_won_by_pointing(visit, puzzle, by_touch):
    G = graphs.state_graph(puzzle)
    page = visit(analysis.explore(G).html, **PHONE if by_touch else {})
    way, portrait = graphs.solve(G), portrait_of(puzzle, list(G))
    for made, (state, after) in enumerate(pairwise(way.states)):
        first, *others = changed_cells(portrait, state, after)
        for cell in [first, *others[::-1], first]:
            if len(history(page)) == made:
                (page.touchscreen.tap if by_touch else page.mouse.click)(*on_board(page, cell))
        assert history(page) == way.moves[: made + 1]
    assert status(page).startswith("Won")


def test_a_click_marks_what_remains_and_a_drag_goes_from_stack_to_stack(explore):
    page = explore(DISCS)
    page.mouse.click(*on_board(page, (0, 0)))
    assert page.locator("#moves .marked").evaluate_all("(all) => all.map((b) => b.name)") == [
        "0-1",
        "0-2",
    ]
    assert page.evaluate("explorer.board.pointing.marks.others.map(({ cell }) => cell)") == [
        [2, 1],
        [2, 2],
    ]
    page.keyboard.press("Escape")
    drag(page, on_board(page, (0, 0)), on_board(page, (0, 2)))
    drag(page, on_board(page, (1, 0)), on_board(page, (2, 2)))
    assert history(page) == ["0-2"] and page.inner_text("#message") == "No move takes that there."
    assert page.evaluate("explorer.game.data.board.firstStack") == 0


def test_of_two_moves_on_the_same_cells_the_first_click_is_the_source(explore):
    pours = {(1, 1): {"left": (2, 0), "right": (0, 2)}}
    page = explore(graphs.define((1, 1), pours, (0, 2)))
    drag(page, on_board(page, (0, 0)), on_board(page, (0, 1)))
    assert history(page) == ["right"]


def test_pointing_at_a_button_shows_its_result(explore):
    page = explore(DISCS)
    before = page.locator("#board").screenshot()
    page.hover('#moves button[name="0-1"]')
    assert page.evaluate("explorer.board.previewed.name") == "0-1"
    assert page.locator("#board").screenshot() != before and history(page) == []


@pytest.mark.parametrize("slip", [7, 18])
def test_a_press_that_slips_is_a_click(explore, slip):
    page = explore(CARS)
    (x, y) = on_board(page, CARS.find("B")[0])
    drag(page, (x, y), (x + slip * 0.7, y + slip * 0.7))
    assert page.inner_text("#message").startswith("Piece B is chosen")


def test_a_reload_keeps_the_hints_off_and_the_later_moves(explore):
    page = explore(boards.SAMPLE)
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "u", "u", "h"):
        page.keyboard.press(key)
    page.reload()
    page.wait_for_function("() => window.explorer")
    assert page.locator("#history .later").count() == 2 and not page.is_checked("#hints")
    assert status(page) == "1 move made"


def test_a_stuck_cube_is_called_a_cube_and_its_place_is_marked(explore):
    page = explore(boards.STUCK_CUBE)
    assert page.evaluate("explorer.game.data.board.stop.cells") == [[0, 0]]
    page.mouse.click(*on_board(page, (0, 0)))
    assert "The cube cannot get there" in page.inner_text("#message")
    assert "never magenta" in page.inner_text("#message")
    page.mouse.click(*on_board(page, (0, 2)))
    assert page.inner_text("#message") == "The cube cannot get there: that is blocked."


def test_a_page_with_no_rules_and_no_hints_shows_a_goal(explore):
    page = explore(classics.PEGS, hints=False)
    assert page.is_visible("#goal") and page.inner_text("#rules").startswith("The goal is")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_in_real_coordinates_is_won_by_keys_or_clicks(explore, game):
    page, way = explore(game), graphs.solve(game)
    arrows = dict(zip(graphs.COMPASS, ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]))
    for move, (state, after) in zip(way.moves, pairwise(way.states)):
        if move in arrows:
            page.keyboard.press(arrows[move])
        elif cell_of(game, state) != cell_of(game, after):
            page.mouse.click(*on_board(page, cell_of(game, after)))
        else:
            page.click(f'#moves button[name="{move}"]')
    assert status(page) == f"Won in {way.length} moves"
