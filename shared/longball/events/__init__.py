"""Events, each a full snapshot of one thing about one game, and the facts they add up to."""
