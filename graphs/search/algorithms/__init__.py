"""A textbook method in each module. Each is given a problem, and knows nothing else."""
