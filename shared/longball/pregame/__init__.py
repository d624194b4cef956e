"""Each hitter's chance of a home run in one game, from what is known before it starts.

From the bottom up: `inputs` turns games into arrays, `measures` says what is rated, `ratings`
holds a morning's sums, `fitted`, `formula` and `starts` forecast from them, and `board` and
`backtest` ask every model in `forecasters`.
"""
