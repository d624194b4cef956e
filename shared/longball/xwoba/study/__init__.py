"""The rolling study, in which each season is scored by a model that has not seen it."""
