"""The searches besides networkx's: A*, greedy, bidirectional, and a textbook's BFS and DFS."""

import inspect
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count, filterfalse, repeat
from math import ceil, inf
from typing import Literal, NamedTuple, TypeAlias

from graphs.compile import LimitChecker, OnePerKey
from graphs.model.aliases import State
from graphs.model.graph import Graph
from graphs.model.protocols import HasHeuristic, goal_states_of, is_reversible, offers
from graphs.model.puzzle import Puzzle, as_state, moves_of, require_pairs, require_puzzle
from graphs.model.states import require_state
from graphs.model.wording import brief
from graphs.search.graph_attributes import goals_of, puzzle_of, starts_of
from graphs.search.paths import Parents, path_to

Method: TypeAlias = Literal["bfs", "astar", "bidirectional"]
Heuristic: TypeAlias = Callable[..., float] | Mapping[State, float]


class Problem(NamedTuple):
    starts: Sequence[State]
    moves: Callable[[State], Iterable[tuple[object, State]]]
    is_goal: Callable[[State], bool]
    goals: Callable[[], Sequence[State] | None]
    """All the goals, if they can be listed."""
    moves_into: Callable[[State], Iterable[tuple[object, State]]] | None
    puzzle: Puzzle | None

    @classmethod
    def of_graph(cls, G: Graph) -> "Problem":
        goals = goals_of(G)
        return cls(
            starts_of(G),
            lambda state: zip(repeat(None), G.succ[state]),
            set(goals).__contains__,
            lambda: goals,
            lambda state: zip(repeat(None), G.pred[state]),
            puzzle_of(G) if _has_the_rules_goals(G) else None,
        )

    @classmethod
    def of_puzzle(cls, puzzle: Puzzle, rules: Puzzle) -> "Problem":
        """Pose a puzzle.

        ``rules`` is the puzzle itself, or the puzzle with one state for each key.
        """
        require_puzzle(puzzle)
        require_state(puzzle.start)
        require_pairs(puzzle, puzzle.start)

        def goals() -> list[State] | None:
            listed = goal_states_of(puzzle)
            if listed is None:
                return None
            listed = [as_state(puzzle, goal) for goal in listed]
            for goal in filterfalse(puzzle.is_goal, listed):
                raise ValueError(f"goal_states holds {brief(goal)}, which is_goal rejects")
            return list(map(rules.kept, listed)) if isinstance(rules, OnePerKey) else listed

        start = rules.kept(puzzle.start) if isinstance(rules, OnePerKey) else puzzle.start
        moves = moves_of(rules)
        moves_into = moves if is_reversible(puzzle) else None
        return cls([start], moves, puzzle.is_goal, goals, moves_into, puzzle)

    def estimator(self, heuristic: Heuristic | None) -> Callable[[State], float]:
        """Return a function of one state, from any of the forms that a heuristic may take."""
        if isinstance(heuristic, Mapping):
            return lambda state: heuristic.get(state, inf)
        if heuristic is None:
            if not offers(self.puzzle, HasHeuristic):
                raise ValueError(
                    "this search needs a lower bound on the moves to a goal: pass heuristic=, "
                    "or give the puzzle a heuristic(state) method (an edited graph cannot use it)"
                )
            return self.puzzle.heuristic
        if not _takes_a_target(heuristic):
            return heuristic
        goals = self.goals()
        if goals is None:
            raise ValueError("a heuristic(state, goal) needs a graph, or a puzzle with goal_states")
        return lambda state: min((heuristic(state, goal) for goal in goals), default=inf)


def _has_the_rules_goals(G: Graph) -> bool:
    """Say whether the puzzle's heuristic is still a lower bound in a graph."""
    puzzle = puzzle_of(G)
    if not offers(puzzle, HasHeuristic):
        return False
    is_named = all("move" in edge for _, _, edge in G.edges(data=True))
    return is_named and all(map(puzzle.is_goal, goals_of(G)))


def _takes_a_target(heuristic: Callable[..., float]) -> bool:
    """Say whether a heuristic takes a goal too, as networkx's do."""
    try:
        inspect.signature(heuristic).bind(None)
    except TypeError:
        return True
    except ValueError:  # built in, with no signature
        return False
    return False


class Recorder:
    """Hears what a search does. This one forgets it, and ``trace`` has one that does not."""

    def expanding(self, state: State) -> None: ...

    def found(self, state: State) -> None: ...


def best_first(
    problem: Problem,
    estimate: Callable[[State], float],
    checker: LimitChecker,
    recorder: Recorder | None = None,
    *,
    greedy: bool = False,
) -> list[State] | None:
    """Expand the state with the least moves made plus moves estimated, or just the latter.

    A state is expanded again if a shorter way to it turns up, so any lower bound will do.
    """
    moves, is_goal, next_check = problem.moves, problem.is_goal, checker.next_check
    parents: Parents = dict.fromkeys(problem.starts)
    fewest = dict.fromkeys(problem.starts, 0)
    """The fewest moves known to each state."""
    # A queue for each priority, of which there are few. Ties go to the state nearer a goal.
    queues: dict[tuple[float, float], list[tuple[int, State]]] = {}
    priorities: list[tuple[float, float]] = []

    def enqueue(state: State, made: int) -> None:
        left = estimate(state)
        if left == inf:
            return
        priority = (left, made) if greedy else (made + left, left)
        if priority not in queues:
            queues[priority] = []
            heappush(priorities, priority)
        queues[priority].append((made, state))
        if recorder:
            recorder.found(state)

    for start in problem.starts:
        enqueue(start, 0)
    while priorities:
        priority = priorities[0]
        made, state = queues[priority].pop()
        if not queues[priority]:
            del queues[heappop(priorities)]
        if made > fewest[state]:
            continue
        if recorder:
            recorder.expanding(state)
        if is_goal(state):
            return path_to(state, parents)
        for _, after in moves(state):
            known = fewest.get(after)
            if known is None or (known > made + 1 and not greedy):
                fewest[after], parents[after] = made + 1, state
                enqueue(after, made + 1)
        if len(parents) > next_check:
            next_check = checker.check(
                len(parents), parents, 0 if greedy else max(ceil(priority[0]) - 1, 0)
            )
    return None


def bidirectional(
    problem: Problem, checker: LimitChecker, recorder: Recorder | None = None
) -> list[State] | None:
    """Search from both ends.

    The side with the smaller frontier takes a whole layer, so the first meeting is best.
    """
    goals = problem.goals()
    if goals is None or problem.moves_into is None:
        raise ValueError(
            "a bidirectional search needs a graph, or a puzzle that gives goal_states and "
            "declares reversible = True"
        )
    recorder = recorder or Recorder()
    forward: Parents = dict.fromkeys(problem.starts)
    backward: Parents = dict.fromkeys(goals)
    for state in forward | backward:
        recorder.found(state)
    for start in filter(problem.is_goal, forward):
        return [start]
    sides = [
        (list(forward), forward, backward, problem.moves),
        (list(backward), backward, forward, problem.moves_into),
    ]
    for searched in count():
        layer, ours, theirs, moves = min(sides, key=lambda side: len(side[0]))
        if not layer:
            break
        fresh = []
        for state in layer:
            recorder.expanding(state)
            for _, after in moves(state):
                if after in ours:
                    continue
                ours[after] = state
                if after in theirs:
                    return path_to(after, forward) + path_to(after, backward)[-2::-1]
                fresh.append(after)
                recorder.found(after)
            if len(ours) + len(theirs) > checker.next_check:
                checker.check(len(ours) + len(theirs), ours, searched)
        layer[:] = fresh
    return None


def blind(
    problem: Problem, checker: LimitChecker, recorder: Recorder, *, depth_first: bool
) -> list[State] | None:
    """Search breadth first or depth first, by filling one end of a queue or the other."""
    parents: Parents = dict.fromkeys(problem.starts)
    queue, expanded = deque(problem.starts), set[State]()
    for start in queue:
        recorder.found(start)
    while queue:
        state = queue.popleft()
        if state in expanded:
            continue
        expanded.add(state)
        recorder.expanding(state)
        if problem.is_goal(state):
            return path_to(state, parents)
        # Depth first, a state that is waiting is taken over by the latest way to it.
        known = expanded if depth_first else parents
        fresh = list(
            dict.fromkeys(after for _, after in problem.moves(state) if after not in known)
        )
        for after in fresh:
            parents[after] = state
            recorder.found(after)
        if depth_first:
            queue.extendleft(reversed(fresh))
        else:
            queue.extend(fresh)
        if len(parents) > checker.next_check:
            checker.check(
                len(parents), parents, 0 if depth_first else len(path_to(state, parents)) - 1
            )
    return None
