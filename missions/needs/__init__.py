"""What a mission needs on the real table: miniatures, markers and terrain."""
