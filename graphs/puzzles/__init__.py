"""The built-in puzzles, one module each. Import them from ``graphs``."""
