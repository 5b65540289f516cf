"""The printed kit: all that a table needs, to cut out and fold (KIT-1 to KIT-3)."""
