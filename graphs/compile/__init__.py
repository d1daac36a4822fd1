"""From a puzzle to its transition table, and from there to a DiGraph."""
