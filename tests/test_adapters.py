"""The guide's adapters for other libraries' rules, each tried on a stand-in."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import graphs


@pytest.fixture(scope="module")
def guide():
    page = Path(__file__).parents[1] / "docs/guides/adapt-rules.md"
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M):
        exec(code, names)
    return SimpleNamespace(**names)


def test_an_aima_problem(guide):
    problem = SimpleNamespace(
        initial=1,
        actions=lambda state: ["add", "double"],
        result=lambda state, action: state + 1 if action == "add" else state * 2,
        path_cost=lambda so_far, state, action, after: so_far + (1 if action == "add" else 3),
        goal_test=lambda state: state == 10,
    )
    solution = graphs.solve(guide.from_aima(problem))
    assert (solution.moves, solution.cost) == (["add"] * 4 + ["double"], 7)


def test_a_berkeley_problem(guide):
    problem = SimpleNamespace(
        getStartState=lambda: (0, 0),
        getSuccessors=lambda at: [
            ((at[0] + 1, at[1]), "East", 2),
            ((at[0], at[1] + 1), "North", 1),
        ],
        isGoalState=lambda at: at == (1, 2),
    )
    solution = graphs.solve(guide.from_berkeley(problem))
    assert (sorted(solution.moves), solution.cost) == (["East", "North", "North"], 4)


def test_a_gymnasium_table(guide):
    def outcome(after):
        return [(1.0, after, float(after == 3), after in (1, 3))]

    table = {
        0: {1: outcome(2), 2: outcome(1)},
        1: {1: outcome(1), 2: outcome(1)},  # a hole
        2: {1: outcome(2), 2: outcome(3)},
        3: {1: outcome(3), 2: outcome(3)},
    }
    assert graphs.solve(guide.from_gymnasium(table, 0, 3)).moves == [1, 2]
    table[0][1] = [(0.5, 2, 0, False), (0.5, 1, 0, True)]
    with pytest.raises(ValueError, match="too many values"):
        graphs.solve(guide.from_gymnasium(table, 0, 3))


def test_a_pyperplan_task(guide):
    def operator(name, needs, adds):
        return SimpleNamespace(name=name, needs=frozenset(needs), adds=frozenset(adds))

    operators = [operator("(open)", ["key"], ["door"]), operator("(take)", [], ["key"])]
    task = SimpleNamespace(
        initial_state=frozenset(),
        get_successor_states=lambda facts: [
            (each, facts | each.adds) for each in operators if each.needs <= facts
        ],
        goal_reached=lambda facts: "door" in facts,
    )
    assert graphs.solve(guide.from_pyperplan(task)).moves == ["(take)", "(open)"]
