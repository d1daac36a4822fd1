"""What knows no puzzle: errors, wording, the generic searches, limits and progress."""
