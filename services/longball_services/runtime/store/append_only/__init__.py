"""Redis's append-only files, which on the embedded bus hold the only copy of the events.

Redis has no checksum for them. It loads a flipped bit as data, and shortens a cut-off file with
only a line in its own log. So `seals` notes what they held, and `mending` compares before a start.
"""
