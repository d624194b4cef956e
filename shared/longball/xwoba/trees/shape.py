"""The sizes that a forest's arrays and its compiled loops agree on."""

from typing import Final

DEPTH: Final = 6
LEAVES: Final = 2**DEPTH
ROUNDS_AT_ONCE: Final = 4  # forests are padded to a multiple of this with empty trees

# A categorical value is one of 64 slots: its own code, or one of these.
UNSEEN: Final = 62
MISSING: Final = 63

SET_WORDS: Final = 4
SET_BYTES: Final = 8 * SET_WORDS
BLOCK_ROWS: Final = 8 * SET_BYTES
