"""The rules of the game. This package imports no other part of the program."""
