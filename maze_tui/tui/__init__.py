"""The full-screen game: the only package that imports Textual."""
