"""Compile a puzzle into a networkx graph of its states, and solve it.

>>> G = graphs.state_graph(graphs.Monocycle(["S....T"]))
>>> graphs.solve(G).length
6
"""

import lazy_loader

from graphs import old_names as _old_names

__version__ = "0.6.0"

# __init__.pyi has the public names. Each is imported on first use, so the command starts fast.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("puzzles")  # An attribute, but not one for `import *`.

_old_names.serve_old_names()
