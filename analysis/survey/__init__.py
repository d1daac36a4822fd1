"""The searches of one graph that most questions share, and how far they can be trusted."""
