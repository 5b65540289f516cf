"""A campaign's story: its passages, its marks, the road through its missions, and the journal."""
