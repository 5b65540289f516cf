"""What a laptop's long work costs a table that plays on meanwhile. See docs/developing/performance.md."""
