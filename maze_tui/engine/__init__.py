"""Searches over boards: the solver, the dealer and the coach."""
