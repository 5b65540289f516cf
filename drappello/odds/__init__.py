"""The input and output of `drappello odds`."""
