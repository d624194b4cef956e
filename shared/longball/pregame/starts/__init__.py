"""Who is likely to start, and where in the order."""
