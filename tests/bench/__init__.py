"""Benchmarks, each run as a module. Every target is a ratio of figures taken side by side in one run."""
