"""Past seasons forecast a day at a time, and scored against what happened."""
