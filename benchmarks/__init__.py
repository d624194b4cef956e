"""Timings, each beside its peer or floor in the same run. `make bench ARGS=name` runs one."""
