"""Boards and positions written as text."""

from collections.abc import Iterable

from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState

_ARROWS = {Direction.LEFT: "<", Direction.RIGHT: ">", Direction.UP: "^", Direction.DOWN: "v"}


def symbol_rows(state: GameState) -> list[str]:
    """A position, one symbol for each square and no spaces."""
    puzzle = state.puzzle
    symbols = dict.fromkeys(puzzle.gems, "$") | {puzzle.exit: "E"}
    symbols |= dict.fromkeys(puzzle.barriers | state.visited, "X")
    symbols[state.position] = "*"
    return [
        "".join(symbols.get(Square(row, column), "_") for column in range(puzzle.width))
        for row in range(puzzle.height)
    ]


def frame(state: GameState) -> str:
    """A position with spaces between its squares. A classic exit in the lower right is not marked."""
    puzzle = state.puzzle
    text = "\n".join(" ".join(row) for row in symbol_rows(state))
    usual_exit = puzzle.mode == Mode.CLASSIC and puzzle.exit == (puzzle.height - 1, puzzle.width - 1)
    return text.replace("E", "_") if usual_exit else text


def board_text(puzzle: Puzzle) -> str:
    """A board in the form that reads back as the same board."""
    heading = "" if puzzle.mode == Mode.CLASSIC else f"mode: {puzzle.mode}\n"
    return heading + frame(GameState.begin(puzzle))


def route_drawing(won: GameState, trail: Iterable[Square] = (), costly: Square | None = None) -> str:
    """Draw a winning route with arrows. `x` is the player's `trail`, and `!` the `costly` square."""
    puzzle = won.puzzle
    canvas = [[" "] * 4 * puzzle.width for _ in range(2 * puzzle.height - 1)]
    marks = dict.fromkeys(trail, "x") | dict.fromkeys(won.path, "o")
    for row, symbols in enumerate(symbol_rows(GameState.begin(puzzle))):
        for column, symbol in enumerate(symbols):
            canvas[2 * row][4 * column] = marks.get(Square(row, column), "_") if symbol == "_" else symbol
    for at, to, direction in zip(won.path, won.path[1:], won.route, strict=False):
        canvas[at.row + to.row][2 * (at.column + to.column)] = _ARROWS[direction]
    if costly:
        canvas[2 * costly.row][4 * costly.column + 1] = "!"
    return "\n".join("".join(line).rstrip() for line in canvas)
