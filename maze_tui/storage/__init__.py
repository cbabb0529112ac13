"""Saved games, records and settings, in one SQLite file."""
