"""What xwOBA's misses say about hitters, asked only of predictions that are already frozen."""
