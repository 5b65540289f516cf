"""Fuzzes the readers: `python -m benchmarks.fuzz`. See docs/server/limits.md."""
