"""Each hitter's chance of a home run in one game, from what is known before it starts."""
