"""What to call squares: by their place, or by letters that are then drawn on the board."""

from collections.abc import Sequence
from itertools import cycle

from maze_tui.messages.words import listed, place
from maze_tui.rules.grid import Edge, Square
from maze_tui.rules.state import GameState

LETTERS = "ABCDFGHJK"
"""E is the exit."""


class Names:
    """For a reader who sees no marks on the board."""

    def __init__(self, state: GameState, marker: str) -> None:
        self.ends = {state.position: marker, state.puzzle.exit: "the exit"}

    def of(self, square: Square) -> str:
        return self.ends.get(square) or f"({place(square)})"

    def room(self, squares: Sequence[Square]) -> str:
        return f"the room of {len(squares)} squares from {self.of(squares[0])} to {self.of(squares[-1])}"

    def forced(self, links: Sequence[Edge]) -> str:
        """The words that lead up to where a supposition breaks the board."""
        pairs = [" to ".join(map(self.of, edge.squares)) for edge in links]
        return f"that forces {listed(pairs)}, and then " if links else "then "


class Letters(Names):
    def __init__(self, state: GameState, marker: str) -> None:
        super().__init__(state, marker)
        self.given: dict[Square, str] = {}
        self._unused = cycle(LETTERS)

    def of(self, square: Square) -> str:
        if square not in self.ends and square not in self.given:
            self.given[square] = next(self._unused)
        return self.ends.get(square) or self.given[square]

    def room(self, squares: Sequence[Square]) -> str:
        return "the chequered room"

    def forced(self, links: Sequence[Edge]) -> str:
        return "that forces the dashed links, and then " if links else "then "
