"""Boards written down: as text, as JSON and as codes."""
