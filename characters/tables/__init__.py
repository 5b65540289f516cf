"""The pages where a master copies and changes the modification, scar and prestige tables."""
