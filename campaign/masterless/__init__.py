"""A campaign with no master (STORY-8)."""
