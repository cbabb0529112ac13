"""The searches behind the solver. docs/solver.md explains how they fit together."""
