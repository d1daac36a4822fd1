"""The plain compiler, from a puzzle to a DiGraph, and the budget that every search keeps to."""
