"""What the pictures of a graph draw with."""
