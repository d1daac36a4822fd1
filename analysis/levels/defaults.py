"""Defaults that the command's help shows, and so must be quick to import."""

DEFAULT_CHAINS = 2
