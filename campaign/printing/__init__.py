"""Everything of a campaign that goes on paper."""
