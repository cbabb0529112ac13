"""What any Textual app needs in any terminal. Nothing here knows about mazes."""
