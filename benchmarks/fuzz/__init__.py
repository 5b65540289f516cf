"""Fuzzes the readers: `python -m benchmarks.fuzz`. See docs/limits.md."""
