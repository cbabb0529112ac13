"""Boards and positions written as text."""

from collections.abc import Container, Iterable, Mapping
from itertools import pairwise

from maze_tui.rules.grid import Direction, Edge, Square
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
    if puzzle.numbers:
        return _grid(puzzle, dict.fromkeys(state.visited, "X") | {state.position: "*"})
    text = "\n".join(" ".join(row) for row in symbol_rows(state))
    usual_exit = puzzle.mode == Mode.CLASSIC and puzzle.exit == (puzzle.height - 1, puzzle.width - 1)
    return text.replace("E", "_") if usual_exit else text


def board_text(puzzle: Puzzle) -> str:
    """A board in the form that reads back as the same board."""
    heading = "" if puzzle.mode == Mode.CLASSIC else f"mode: {puzzle.mode}\n"
    return heading + (_grid(puzzle, {}) if puzzle.numbers else frame(GameState.begin(puzzle)))


def rows_text(puzzle: Puzzle) -> str:
    """A board's rows with both ends marked, and no line for its mode."""
    if puzzle.numbers:
        return _grid(puzzle, {})
    return "\n".join(map(" ".join, symbol_rows(GameState.begin(puzzle))))


def _grid(puzzle: Puzzle, marks: Mapping[Square, str]) -> str:
    """A board with its numbers and walls, in aligned columns. `marks` cover what their squares hold."""
    symbols = {**dict.fromkeys(puzzle.barriers, "X"), **puzzle.number_at, **marks}
    width = len(str(len(puzzle.numbers)))
    lines = []
    for row in range(puzzle.height):
        squares = dashes = ""
        for column in range(puzzle.width):
            squares += str(symbols.get(Square(row, column), "_")).ljust(width)
            squares += "|" if Edge(row, column, Direction.RIGHT) in puzzle.walls else " "
            dashes += ("-" if Edge(row, column, Direction.DOWN) in puzzle.walls else " ") * width + " "
        lines += [squares.rstrip(), dashes.rstrip()]
    return "\n".join(line for line in lines if line)


def route_drawing(won: GameState, trail: Iterable[Square] = (), marked: Container[Square] = ()) -> str:
    """Draw a winning route with arrows. `x` is the player's `trail`, and `!` follows a `marked` square."""
    puzzle = won.puzzle
    half = 1 + len(str(len(puzzle.numbers)))  # Half the distance between squares: two digits need more.
    canvas = [[" "] * 2 * half * puzzle.width for _ in range(2 * puzzle.height - 1)]
    marks = dict.fromkeys(trail, "x") | dict.fromkeys(won.path, "o")
    symbols = symbol_rows(GameState.begin(puzzle))
    for square in puzzle.squares():
        symbol = str(puzzle.number_at.get(square) or symbols[square.row][square.column])
        text = (marks.get(square, "_") if symbol == "_" else symbol) + ("!" if square in marked else "")
        left = 2 * half * square.column
        canvas[2 * square.row][left : left + len(text)] = text
    between = {wall.squares: "|" if wall.way == Direction.RIGHT else "-" for wall in puzzle.walls}
    between |= {step: _ARROWS[way] for step, way in zip(pairwise(won.path), won.route, strict=True)}
    for (at, to), sign in between.items():
        canvas[at.row + to.row][half * (at.column + to.column)] = sign
    return "\n".join("".join(line).rstrip() for line in canvas)
