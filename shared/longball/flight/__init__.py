"""How far a batted ball flies, and which walls it clears."""
