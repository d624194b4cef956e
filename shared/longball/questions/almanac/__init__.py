"""The tables behind a player's page, the leaderboards and the parks, each worked out once."""
