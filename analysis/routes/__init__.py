"""Distances, the optimal solutions, and where a player can lose."""
