"""What any Textual app needs in a real terminal.

Nothing here knows about mazes, and nothing outside this package uses Textual's private parts.
"""
