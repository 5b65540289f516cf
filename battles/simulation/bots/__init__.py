"""The players and the master. Enemies and followers have the behaviours of the engine."""
