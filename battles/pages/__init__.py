"""The live pages. They are built from views and options alone, never from the state."""
