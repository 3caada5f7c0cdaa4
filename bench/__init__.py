"""Benchmarks of amble beside its peers; docs/explanation/performance.md gives the method."""
