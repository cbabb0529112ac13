"""The board: its widget, and what draws and drives it."""
