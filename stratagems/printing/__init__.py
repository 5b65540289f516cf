"""Stratagem cards on paper."""
