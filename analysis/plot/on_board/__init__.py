"""What the pictures of a board draw with."""
