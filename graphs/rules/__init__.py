"""From what a user gives, a puzzle and its options, to the one record that searches read."""
