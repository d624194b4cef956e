"""The sizes that a forest's arrays and its compiled loops agree on."""

from typing import Final

DEPTH: Final = 6
LEAVES: Final = 2**DEPTH

# A categorical value is one of 64 slots: its own code, or one of these.
UNSEEN: Final = 62
MISSING: Final = 63

# In a set of a block's rows, row `SET_BYTES * bit + byte` is that bit of that byte. One vector
# instruction then moves all 256 rows, and a byte for each row is only a few shifts away.
SET_WORDS: Final = 4
SET_BYTES: Final = 8 * SET_WORDS
BLOCK_ROWS: Final = 8 * SET_BYTES
