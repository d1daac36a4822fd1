"""Testing other people's solvers, and making the test sets for them."""
