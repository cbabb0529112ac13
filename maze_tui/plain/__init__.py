"""The line-by-line game, for pipes, dumb terminals and screen readers."""
