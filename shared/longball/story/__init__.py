"""Why a board changed: what differs between one revision and the next, in words."""
