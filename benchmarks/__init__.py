"""Measures of a real Drappello, and trials of it under faults. None of this is installed."""
