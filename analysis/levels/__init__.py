"""Searches over many boards."""
