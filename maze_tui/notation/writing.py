"""Boards and positions written as text."""

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState


def symbol_rows(state: GameState) -> list[str]:
    """A position, one symbol for each square and no spaces."""
    puzzle = state.puzzle
    symbols = (
        dict.fromkeys(puzzle.gems, "$")
        | {puzzle.exit: "E"}
        | dict.fromkeys(puzzle.barriers | state.visited, "X")
        | {state.position: "*"}
    )
    return [
        "".join(symbols.get(Square(row, column), "_") for column in range(puzzle.width))
        for row in range(puzzle.height)
    ]


def frame(state: GameState) -> str:
    """A position as people read it. The classic exit in its usual corner goes without saying."""
    puzzle = state.puzzle
    text = "\n".join(" ".join(row) for row in symbol_rows(state))
    usual_exit = puzzle.mode == Mode.CLASSIC and puzzle.exit == (puzzle.height - 1, puzzle.width - 1)
    return text.replace("E", "_") if usual_exit else text


def board_text(puzzle: Puzzle) -> str:
    """A board in the form that reads back as the same board."""
    heading = "" if puzzle.mode == Mode.CLASSIC else f"mode: {puzzle.mode}\n"
    return heading + frame(GameState.begin(puzzle))
