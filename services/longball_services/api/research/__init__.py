"""The studies and the track record, worked out in other processes so that the board never waits."""
