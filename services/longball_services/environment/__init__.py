"""Republishes the hitters whom the weather or a roof affects."""
