"""Benchmarks: every module here with a `run` function. `make bench` runs them all."""
