"""Why the answer is what it is."""
