"""Seeded, made-up days between real teams, for the demo, the tests and the benchmarks."""
