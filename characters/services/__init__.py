"""The only writers of characters, their awards and history, and the tables."""
