"""Puzzles as text: one reader, and the formats built on it."""
