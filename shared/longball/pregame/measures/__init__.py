"""What is rated. A measure is a statistic, observed and expected, summed with older games fading.

`hitters`, `pitchers`, `parks` and `roles` list the measures. `sums` folds new games into them.
"""
