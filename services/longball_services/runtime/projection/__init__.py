"""From a game's facts to its published document, in one transaction."""
