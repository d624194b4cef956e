"""FAIR xwOBA: what a batted ball was worth where it was hit, whoever hit it."""
