"""Sheets on paper, and the notation that enemy cards share with them."""
