"""What was written against a release keeps working, and what was stored with it opens."""

import gzip
import json
import pickle
import subprocess
import sys
from importlib import import_module
from math import inf
from pathlib import Path
from pkgutil import resolve_name

import networkx as nx
import pytest

import analysis
import graphs
from graphs import old_names
from tests import boards
from tests.release.record import surface, used_puzzles
from tests.release.results import answers, leftovers, results, studies, tablebase_puzzles

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def positional(parameters):
    return [name for name, kind, _ in parameters if kind.startswith("POSITIONAL")]


@each_release
def test_every_released_call_is_still_valid(release):
    # The command's first argument is positional, so no user has seen its name.
    text = (release / "surface.json").read_text().replace(' kind":', ' puzzle_class":')
    released, present = json.loads(text), surface()
    assert released.keys() - present.keys() == set()
    for name, before in released.items():
        if before is None:
            continue
        now = present[name]
        # An argument may gain a default, and None may come to stand for its old one.
        kept = {(p, kind): default for p, kind, default in now}
        for p, kind, default in before:
            assert kept[p, kind] in (default, "None") or default is None, (name, p)
        assert positional(now)[: len(positional(before))] == positional(before), name
        added = [parameter for parameter in now if parameter[0] not in [old[0] for old in before]]
        assert all(default or kind.startswith("VAR") for _, kind, default in added), name


@each_release
def test_a_users_program_prints_what_it_did(release, tmp_path):
    printed = subprocess.check_output([sys.executable, release / "program.py"], cwd=tmp_path)
    assert printed.decode().splitlines() == (release / "program.out").read_text().splitlines()


@each_release
@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_written_text_is_read(release, kind):
    assert kind.read(release / f"{kind.__name__}.txt") == kind.examples()


@each_release
def test_pickled_graphs_are_whole(release):
    stored = pickle.loads(gzip.decompress((release / "graphs.pickle.gz").read_bytes()))
    assert graphs.solve(stored.pop("quotient")).length == 27
    assert len(stored) == len(boards.BUILT_IN)
    for G in stored.values():
        puzzle = G.graph["puzzle"]
        assert puzzle in type(puzzle).examples()
        assert nx.utils.graphs_equal(G, graphs.state_graph(puzzle))
        assert graphs.solve(G) == graphs.solve(puzzle)
        assert analysis.explain(G).verdict == "solvable"
        assert "<canvas" in analysis.explore(G).html


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_puzzles_that_were_pickled_after_use_still_play(release):
    stored = pickle.loads(gzip.decompress((release / "used.pickle.gz").read_bytes()))
    for old, new in zip(stored, used_puzzles(), strict=True):
        method = "astar" if hasattr(new, "heuristic") else "bfs"
        assert old == new and graphs.solve(old, method=method) == graphs.solve(new, method=method)
        assert nx.utils.graphs_equal(graphs.state_graph(old), graphs.state_graph(new))


@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
def test_pickled_results_are_whole(release):
    stored = pickle.loads(gzip.decompress((release / "results.pickle.gz").read_bytes()))
    fresh = results()
    solution, search = stored.pop("solution"), stored.pop("trace")
    assert solution == fresh["solution"] and solution.cost == 49 and solution._repr_svg_()
    assert (search.expanded, search.frontier(2)) == ([0, 1, 2, 3, 4], [2, 3])
    assert graphs.solve(search.problem) == search.solution == fresh["trace"].solution
    for name, G in stored.items():
        assert set(G.edges) == set(fresh[name].edges)
        assert graphs.solve(G) == graphs.solve(fresh[name])
        assert analysis.stats(G) == analysis.stats(fresh[name])
        assert "edited" not in str(analysis.explain(G)) and analysis.explore(G).html
    assert graphs.solve(stored["costs"]).moves == ["walk"] * 4


@pytest.mark.parametrize("release", RELEASES[3:], ids=lambda folder: folder.name)
def test_pickled_answers_are_whole(release):
    stored = pickle.loads(gzip.decompress((release / "answers.pickle.gz").read_bytes()))
    fresh = answers()
    assert stored["survey"].best_moves(1) == ["walk"] and stored["survey"].solution.cost == 4
    assert stored["explanation"].verdict == "walled off" and stored["explanation"]._repr_html_()
    assert stored["symmetries"].key(11) == 1
    for name in ("invariant", "census", "stats"):
        assert stored[name] == fresh[name] and repr(stored[name]) == repr(fresh[name])


@pytest.mark.parametrize("release", RELEASES[4:], ids=lambda folder: folder.name)
def test_saved_tablebases_and_pickled_studies_are_whole(release):
    for name, puzzle in tablebase_puzzles().items():
        G = graphs.state_graph(puzzle)
        truth = dict.fromkeys(G, inf) | analysis.distances_to_goal(G)
        assert dict(analysis.Tablebase.load(release / f"{name}.npz", puzzle)) == truth
    stored = pickle.loads(gzip.decompress((release / "studies.pickle.gz").read_bytes()))
    assert stored["tablebase"].best_moves(1) == ["walk"] and stored["formula"](10) == 1023
    assert stored["check"].is_admissible is False
    old, new = (analysis.to_frame(each["trace"]) for each in (stored, studies()))
    assert old.equals(new[old.columns]) and {*new} - {*old} <= {"cut off"}


@pytest.mark.parametrize("release", RELEASES[4:], ids=lambda folder: folder.name)
def test_every_other_pickled_result_is_whole(release):
    stored = pickle.loads(gzip.decompress((release / "leftovers.pickle.gz").read_bytes()))
    fresh = leftovers()
    assert {name: type(old) for name, old in stored.items()} == {
        name: type(fresh[name]) for name in stored
    }
    for name in ("from elsewhere", "to a cell"):
        assert graphs.solve(stored[name].puzzle) == stored[name] == fresh[name]
    assert graphs.solve(stored["trace to a goal"].problem).length == 3
    assert graphs.solve(stored["roads"], weight="km").cost == 10
    with pytest.raises(ValueError, match="no move leads to it or from it"):
        graphs.solve(stored["roads"], start="z")
    assert graphs.solve(stored["neighbors"]).moves == ["b", "c"]
    assert "No goal is set" in str(analysis.explain(stored["no goal"]))
    assert stored["board"].look == fresh["board"].look and stored["board"].look.goals == [(0, 1)]
    for name in ("tiles", "boxes"):
        assert dict(stored[name]) == dict(fresh[name])
    for name in ("difficulty", "key", "space", "remarks"):
        assert stored[name] == fresh[name]
    for name in ("design", "ranking", "counterexample", "suite", "explorer", "errors"):
        assert repr(stored[name])
    assert pickle.loads(pickle.dumps(stored["roads"])).table is not None


def test_every_old_name_leads_somewhere():
    for module in old_names._MODULES.values():
        assert import_module(module).__file__
    for old in old_names._NAMES:
        assert callable(resolve_name(old))
    with pytest.raises(ModuleNotFoundError):
        import_module("graphs.model.never")


@pytest.mark.parametrize("kind", boards.BUILT_IN)
def test_a_puzzles_module_is_an_attribute_before_any_use(kind):
    program = f"import graphs; print({kind.__module__}.__name__)"
    assert (
        subprocess.check_output([sys.executable, "-c", program]).decode().strip() == kind.__module__
    )


def test_plot_is_an_attribute_that_import_star_leaves_alone():
    program = "import analysis; print('plot' in analysis.__all__, analysis.plot.board.__name__)"
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"board"]
