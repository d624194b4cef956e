"""The history and a game's facts, as the arrays that the models work on."""
