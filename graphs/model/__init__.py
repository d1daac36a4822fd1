"""What a puzzle is: the protocols, its moves, states and their parts, and its look as data."""
