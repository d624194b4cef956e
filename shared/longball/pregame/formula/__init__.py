"""The published formula, with its own fixed weights and caps."""
