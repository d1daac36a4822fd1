"""Finding the usual mistakes in a puzzle, a module for each side of it."""
