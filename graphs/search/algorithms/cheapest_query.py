"""The cheapest way between given states of a graph, by Dijkstra's search from both ends."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, cast

from graphs.common.aliases import Parents, State
from graphs.common.traversal import path_to
from graphs.model.edge_costs import EdgeCosts


def cheapest_between(
    G: Any, starts: Sequence[State], goals: Collection[State], edge_costs: EdgeCosts
) -> list[State] | None:
    """Find the path that Dijkstra's search from the starts would, and look at fewer states.

    The search back from the goals gives a lower bound on each state's distance to them. The search
    forward then passes over any state that this bound shows to be on no cheapest way.
    """
    cost_of, turn = edge_costs.of_edge, count()
    name = (
        edge_costs.weight if isinstance(edge_costs.weight, str) and not G.is_multigraph() else None
    )
    from_start: dict[State, float] = dict.fromkeys(starts, 0)
    to_goal: dict[State, float] = dict.fromkeys(goals, 0)
    front, back = (
        [(cast(float, 0), next(turn), state) for state in ends] for ends in (from_start, to_goal)
    )
    parents: Parents = dict.fromkeys(starts)
    radius, ends = cast(float, 0), set(goals)
    best = inf if ends.isdisjoint(starts) else 0
    while front and (back or best < inf):
        is_forward = not back or len(front) <= len(back) or front[0][0] + back[0][0] > best
        heap, ours, theirs = (
            (front, from_start, to_goal) if is_forward else (back, to_goal, from_start)
        )
        priority, _, state = heappop(heap)
        g = ours[state]
        if priority > g:
            continue
        if is_forward and state in ends:
            return path_to(state, parents)
        if not is_forward:
            radius = g
        elif g + min(to_goal.get(state, radius), radius) > best * (1 + 1e-9):  # floats round
            continue
        for other, edge in (G._succ if is_forward else G._pred)[state].items():
            cost = edge.get(name)
            if type(cost) is not int or cost < 0:
                cost = cost_of(state, other, edge) if is_forward else cost_of(other, state, edge)
                if cost is None:
                    continue
            cost += g
            known = ours.get(other)
            if known is None or cost < known:
                ours[other] = cost
                heappush(heap, (cost, next(turn), other))
                if is_forward:
                    parents[other] = state
                if other in theirs:
                    best = min(best, float(cost + theirs[other]))
    return None
