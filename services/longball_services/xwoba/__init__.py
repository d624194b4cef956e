"""Scores batted balls as they happen."""
