"""Measurements too long or too noisy for the tests. docs/benchmarks.md holds the figures."""
