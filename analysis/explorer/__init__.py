"""The page on which a puzzle is played beside its graph."""
