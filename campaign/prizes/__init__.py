"""The rewards that missions and masters write in advance (STORY-4), and crates' fixed finds (SCENE-7)."""
