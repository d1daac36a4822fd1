"""What a state graph shows in IPython, in place of its address in memory."""

import sys
from contextlib import suppress
from functools import partial
from typing import Any

import networkx as nx

from graphs.common.containers import Graph
from graphs.common.wording import counted
from graphs.display.naming import own_name


def summarize_graphs_in_ipython() -> None:
    """Give IPython a printer for DiGraphs, if it is running and the user has given it none."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        formatter = shell.display_formatter.formatters["text/plain"]
        if _printer_for(formatter, nx.DiGraph) is None:
            formatter.for_type(nx.DiGraph, partial(_print_graph, formatter))


def _printer_for(formatter: Any, graph_class: type) -> Any:
    with suppress(KeyError):
        return formatter.lookup_by_type(graph_class)
    return None


def _print_graph(formatter: Any, G: Graph, printer: Any, is_cycle: bool) -> None:
    if users_own := _printer_for(formatter, nx.Graph):  # given since, for all graphs
        users_own(G, printer, is_cycle)
    elif {"puzzle", "start", "goals"} <= G.graph.keys():
        name, goals = own_name(G.graph["puzzle"]), sum(goal in G for goal in G.graph["goals"])
        counts = (
            counted(len(G), "state"),
            counted(G.number_of_edges(), "edge"),
            counted(goals, "goal"),
        )
        part = "A part of the state graph" if G.graph.get("frontier") else "State graph"
        printer.text(f"<{part}{f' of {name}' if name else ''}: {', '.join(counts)}>")
    else:
        printer.text(repr(G))
