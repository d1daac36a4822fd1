"""The types of graphs and arrays: apart from the other aliases, as they are slow to import."""

from typing import TYPE_CHECKING, Any, TypeAlias

import networkx as nx
from numpy.typing import NDArray

from graphs.common.aliases import State

Array: TypeAlias = NDArray[Any]

if TYPE_CHECKING:
    Graph: TypeAlias = nx.DiGraph[State]
else:
    Graph = nx.DiGraph
