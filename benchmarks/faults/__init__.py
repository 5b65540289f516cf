"""Breaks a server while bots play on it, then checks that nothing was lost. See docs/developing/faults.md."""
