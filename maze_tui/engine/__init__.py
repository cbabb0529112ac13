"""Computing with boards: the solver, the reasoning behind hints, the dealer and the coach."""
