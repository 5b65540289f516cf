"""Units that decide for themselves. They ask for facts, so people and a board's geometry can both answer."""
