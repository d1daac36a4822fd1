"""Every legal move can be made on the board, on puzzles whose pieces do more than step."""

from collections import Counter

import pytest

import analysis
import graphs
from graphs.display.motion import steps_of
from graphs.model.places import is_located, look_of, pieces_of
from tests import boards, own
from tests.browser import drag, on_board, status

pytestmark = pytest.mark.browser

THESEUS, BEE = own.Theseus.examples()[0], own.Bee.examples()[0]
PUZZLES = {
    **{kind.__name__: max(kind.examples(), key=lambda p: len(str(p))) for kind in boards.BUILT_IN},
    "Skater": own.Skater("S~~.#\n~#~~~\n.~~#T"),
    "pushes": graphs.Sokoban(graphs.Sokoban.examples()[0].rows, metric="pushes"),
    **{
        kind.__name__: kind.examples()[0]
        for kind in (own.KeysAndDoors, own.IceCrates, own.Theseus, own.Bee)
    },
    **{kind.__name__: kind() for kind in (boards.Klotski, own.Pegs, own.Lamps, own.Panels)},
}


def make_by_pointer(page, puzzle, state, move, after):
    """Drag the piece that a person would take for the mover, or click where the move acts."""
    old, new = (pieces_of(puzzle, s) for s in (state, after))
    if isinstance(puzzle, own.Lamps):
        page.mouse.click(*on_board(page, map(int, move.split()[1].split(","))))
    elif isinstance(puzzle, own.Pegs):
        drag(page, *(on_board(page, map(int, end.split(","))) for end in move.split(" to ")))
    elif move == "wait":
        page.mouse.click(*on_board(page, old[0].cell))
    elif is_located(puzzle, state) and getattr(puzzle, "walks_from", None) is None:
        if old[0].cell == new[0].cell and old[0].size == new[0].size:  # a turn on the spot
            page.click(f'#moves button[name="{move}"]')
        elif any(piece.cell == new[0].cell for piece in old[1:] if piece.shape == "box"):  # a push
            drag(page, on_board(page, old[0].cell), on_board(page, new[0].cell))
        else:
            corner = (part + side - 1 for part, side in zip(new[0].cell, new[0].size))
            page.mouse.click(*on_board(page, corner))
    else:
        moved = (set(a) - set(b) for a, b in ((old, new), (new, old)))
        ends = ([p.cell for p in side if p.name not in ("blank", "player")] for side in moved)
        drag(page, *(on_board(page, cell) for (cell,) in ends))


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_every_legal_move_is_made_by_pointer(visit, puzzle):
    G = graphs.state_graph(puzzle, depth=8)
    page, states = visit(analysis.explore(G).html), list(G)
    inner = [state for state in states if G.out_degree(state) and not puzzle.is_goal(state)]
    for state in inner[:: len(inner) // 4 + 1]:
        for after, edge in G[state].items():
            page.evaluate(f"explorer.game.reset(); explorer.game.visit({states.index(state)})")
            make_by_pointer(page, puzzle, state, edge["move"], after)
            assert states[page.evaluate("explorer.game.state")] == after, (state, edge["move"])


@pytest.mark.parametrize("name", ["Pegs", "Theseus", "Bee", "Klotski", "pushes", "IceCrates"])
def test_pieces_go_the_same_ways_on_the_page_as_in_the_pictures(explore, name):
    puzzle = PUZZLES[name]
    page, solution = explore(puzzle), graphs.solve(puzzle)
    steps, _ = steps_of(puzzle, look_of(puzzle), solution.states, solution.moves)
    for move, step in zip(solution.moves[:15], steps):
        page.click(f'#moves button[name="{move}"]')
        legs = page.evaluate("explorer.board.play.flatMap((m) => m.movers.map((k) => m.legOf(k)))")
        drawn = Counter((len(hop.points), hop.is_jump) for hop in step.hops.values())
        assert Counter((len(leg["cells"]), leg["isJump"]) for leg in legs) == drawn


def test_a_capture_is_made_by_the_peg_that_jumps_and_not_by_its_victim(explore):
    page = explore(own.Pegs())
    drag(page, on_board(page, (1, 0)), on_board(page, (0, 0)))
    assert status(page).startswith("0 moves") and "allowed" not in page.inner_text("#message")
    drag(page, on_board(page, (2, 0)), on_board(page, (0, 0)))
    assert page.inner_text("#state") == "peg at (0, 0), no peg at (1, 0), no peg at (2, 0)"
    assert page.inner_text("#goal-caption") == "One of the goals"


def pixel_at(page, expression):
    return page.evaluate(
        f"[...board.getContext('2d').getImageData(...{expression}, 1, 1).data].slice(0, 3)"
    )


def test_a_thin_wall_is_drawn_and_stops_the_player(explore):
    page = explore(THESEUS)
    assert max(pixel_at(page, "explorer.board.painter.at([0.5, 1])")) < 60
    assert min(pixel_at(page, "explorer.board.painter.at([0.5, 2])")) > 150
    page.keyboard.press("ArrowDown")
    assert status(page).startswith("0 moves") and "thin wall" in page.inner_text("#tiles")


def test_a_hexagonal_board_is_crossed_by_clicks(explore):
    page, solution = explore(BEE), graphs.solve(BEE)
    (left, _), (right, _), (below, _) = (on_board(page, cell) for cell in [(0, 0), (0, 1), (1, 1)])
    assert below == pytest.approx((left + right) / 2)
    for state in solution.states[1:]:
        page.mouse.click(*on_board(page, state[:2]))
    assert status(page) == f"Won in {solution.length} moves"


@pytest.mark.parametrize("puzzle", [own.Lamps(), own.Panels()], ids=["pieces", "tiles"])
def test_a_game_with_no_pieces_left_is_won_by_clicks(explore, puzzle):
    page, solution = explore(puzzle), graphs.solve(puzzle)
    assert "arrow" not in page.inner_text("footer") and page.is_visible("#goal-board")
    for move in solution.moves:
        make_by_pointer(page, puzzle, puzzle.start, move, puzzle.start)
    assert status(page) == f"Won in {solution.length} moves"
