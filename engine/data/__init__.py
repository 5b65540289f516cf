"""Plain data: what a battle is made of, and what goes into it and comes out."""
