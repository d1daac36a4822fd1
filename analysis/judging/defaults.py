"""Defaults that the command's help shows, and so must be quick to import."""

DEFAULT_TRIES = 2_000
DEFAULT_TIME_LIMIT = 3.0
