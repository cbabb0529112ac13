"""Maze: a path puzzle for the terminal."""

__version__ = "1.4.0"
