"""Briefings and enemy cards on paper."""
