"""The algorithms: the solver, the reasoning behind hints, the dealer of new boards, and the coach."""
