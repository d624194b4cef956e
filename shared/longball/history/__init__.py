"""Finished games and their plate appearances, kept as Parquet under MLB's ids."""
