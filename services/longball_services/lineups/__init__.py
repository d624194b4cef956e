"""Republishes the hitters whom a schedule, roster or lineup change affects."""
