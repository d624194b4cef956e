"""Eleven studies of home-run hitting, after Jim Albert's *Home Run Posts*. Start at `catalog`."""
