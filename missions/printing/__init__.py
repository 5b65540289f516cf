"""Briefings, enemy cards and kits on paper."""
