"""The rules of the game. They know nothing of the rest of the program."""
