"""Download what the history lacks. Each piece is stored as it arrives, so a rerun carries on."""
