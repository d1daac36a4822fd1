"""Answers that others have published, or that a separate model gave."""

import csv

import pytest
from click.testing import CliRunner

import analysis
import graphs
from analysis.cli import main
from graphs.puzzles import NAMES
from tests import boards

FOUNDING = ["monocycle", "traveling-cube"]


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("engine", ["networkx", "scipy"])
@pytest.mark.parametrize(
    "name",
    [f"generated/{n}" for n in FOUNDING] + [f"public/{n}" for n in (*FOUNDING, "robot", "bloxorz")],
)
def test_judges_output(cases, name, engine):
    arguments = ["solve", name.split("/")[1], f"{cases / name}.in", "--engine", engine]
    assert CliRunner().invoke(main, arguments).stdout_bytes == (cases / f"{name}.out").read_bytes()


@pytest.mark.parametrize("name", FOUNDING)
def test_facts_of_the_state_graphs(cases, name):
    puzzles = getattr(graphs, NAMES[name]).read(cases / f"generated/{name}.in")
    for puzzle, row in zip(puzzles, table(cases / f"generated/{name}.tsv"), strict=True):
        expected = {
            key: int(value) if value else None for key, value in row.items() if key != "case"
        }
        assert expected.items() <= analysis.stats(graphs.state_graph(puzzle)).to_dict().items()


def test_files_as_people_save_them(cases):
    paths = sorted((cases / "as-saved").iterdir())
    assert paths
    for path in paths:
        name, outcome, form, _ = path.name.split(".")
        result = CliRunner().invoke(main, ["solve", name, str(path)])
        if outcome == "same":
            assert (result.stdout, result.stderr) == (
                (cases / f"public/{name}.out").read_text(),
                "",
            )
        elif outcome == "warns":
            assert "15 sec" in result.stdout and "the last" in result.stderr
        else:
            cause = {"ellipsis": "editor replaced", "size-swapped": "width first"}.get(form, "")
            assert result.exit_code == 1
            assert set(result.stdout.split("\n")) <= set(
                (cases / f"public/{name}.out").read_text().split("\n")
            )
            assert all(part in result.stderr for part in (", case ", ", line ", cause))


def test_eight_puzzle_layers(cases):
    layers = tuple(map(int, (cases / "public/eight-puzzle-layers.txt").read_text().split(",")))
    summary = analysis.stats(graphs.state_graph(graphs.SlidingTiles("1 2 3/4 5 6/7 8 0")))
    assert (summary.states, summary.layers) == (181_440, layers)


def test_rush_hour_database(cases):
    path = cases / "public/rush-hour.txt"
    for puzzle, row in zip(graphs.RushHour.read(path), path.read_text().splitlines(), strict=True):
        G, (moves, _, states) = graphs.state_graph(puzzle), row.split()
        assert (graphs.solve(G).length, len(G)) == (int(moves), int(states))


def test_microban(cases):
    levels = graphs.Sokoban.read(cases / "public/microban.xsb")
    assert len(levels) == 25
    for row in table(cases / "public/microban.tsv"):
        assert graphs.solve(levels[int(row["level"]) - 1], engine="scipy").length == int(
            row["moves"]
        )


def test_microban_by_pushes(cases):
    levels = graphs.Sokoban.read(cases / "public/microban-all.txt", metric="pushes")
    assert len(levels) == 155
    for row in table(cases / "public/microban-pushes.tsv"):
        level = levels[int(row["level"]) - 1]
        solution, ordinary = graphs.solve(level, method="astar"), graphs.Sokoban(level.rows)
        assert solution.length == int(row["pushes"]) == sum(map(str.isupper, str(solution)))
        assert ordinary.is_goal(graphs.replay(ordinary, str(solution))[-1])
    assert len(analysis.distances_to_goal(graphs.state_graph(levels[15]))) == 587


def test_cubic_eight(cases):
    words, answers = (cases / "public/cubic-eight.in").read_text().split(), []
    for first in range(0, len(words) - 2, 11):
        x, y, *tops = words[first : first + 11]
        found = graphs.solve(
            boards.CubicEight(int(x), int(y), "".join(tops)), method="bidirectional"
        )
        answers.append(str(found.length if found and found.length <= 30 else -1))
    assert answers == (cases / "public/cubic-eight.out").read_text().split()
