"""Maze: a path puzzle for the terminal."""

__version__ = "1.3.0"
