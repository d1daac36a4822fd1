"""The name by which surveys that 0.4.0 pickled find their edges' costs."""

from graphs.search.edge_costs import EdgeCosts

Prices = EdgeCosts
