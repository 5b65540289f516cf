"""Drawing a skirmish. It is pure: all chance comes from the `Random` that it is given."""
