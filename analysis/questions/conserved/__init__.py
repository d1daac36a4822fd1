"""Quantities that no move changes."""
