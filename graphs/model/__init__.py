"""What a puzzle is: the protocols, states, the look as data, errors and type aliases."""
