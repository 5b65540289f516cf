"""What a mission adds to a campaign's story: its teaser, its two outcomes and its prizes."""
