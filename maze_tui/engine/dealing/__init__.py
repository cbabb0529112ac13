"""New boards: one way to deal for each mode, beside the promises that its levels make."""
