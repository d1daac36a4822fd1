"""The name by which quotient graphs that 0.1.0 pickled rebuild their nodes."""

from analysis.questions.keys import merged_state

_merged = merged_state
