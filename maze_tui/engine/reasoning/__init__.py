"""Solving `fill` and `numbers` as a person does, one deduction at a time. docs/solving.md has the rules."""
