"""The rules of the game. They import nothing else of ours."""
