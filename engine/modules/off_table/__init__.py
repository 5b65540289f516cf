"""Starting off the table, and coming on later: shared by `reserves` and `open_missions`."""
