"""Generating new boards. `dealer.py` is the entry point, and each mode has a module of its own."""
