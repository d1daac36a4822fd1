"""``solve`` and its siblings: which search runs, on a puzzle or on a graph."""
