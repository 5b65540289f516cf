"""How a party would fare in a mission, from many games that bots play in the background."""
