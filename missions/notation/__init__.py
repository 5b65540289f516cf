"""Sheets as lines in the format's notation: typed or pasted in, and copied out."""
