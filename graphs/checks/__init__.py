"""Checks of a user's rules and claims. Each returns a witness, or None."""
