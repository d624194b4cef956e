"""The track record: what was published before first pitch, and how it turned out."""
