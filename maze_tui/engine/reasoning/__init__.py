"""Solving `fill` as a person does: one small argument at a time. docs/solving.md explains the rules."""
