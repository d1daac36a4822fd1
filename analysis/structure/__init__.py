"""The shape of a graph: its rooms, orbits, symmetries and invariants."""
