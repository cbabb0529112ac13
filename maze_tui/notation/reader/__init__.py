"""Reads mazes however people wrote them. `notation.text` runs the steps in order."""
