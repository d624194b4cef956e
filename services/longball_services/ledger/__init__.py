"""Keeps and grades what was published, extends the history, and publishes ratings."""
