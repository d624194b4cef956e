"""The questions around the number. Each has one answer, whichever way it is asked."""
