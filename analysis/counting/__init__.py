"""A puzzle in numbers: statistics, censuses, formulas and tablebases."""
