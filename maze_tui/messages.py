"""Reasons and results, put into sentences that both front ends use."""

from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState, IllegalMove, Refusal

GOALS = {
    Mode.CLASSIC: "Reach the exit in as few moves as you can.",
    Mode.GEMS: "Take every $, then reach the exit, in as few moves as you can.",
    Mode.FILL: "Visit every free square, then reach the exit.",
}
TRAIL_RULE = "Every square you leave becomes an X."
LOSS = "You lose: no legal move is left."
UNWINNABLE = "This board cannot be won."
NOT_ADJACENT = "Illegal move: that square is not next to you."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def place(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1}"


def required_noun(puzzle: Puzzle) -> str:
    return "gem" if puzzle.gems else "square"


def landmark(puzzle: Puzzle, square: Square) -> str:
    return "the exit" if square == puzzle.exit else f"the {required_noun(puzzle)} at {place(square)}"


def illegal(error: IllegalMove) -> str:
    way, state = error.direction.name.lower(), error.state
    remaining = count(len(state.remaining), required_noun(state.puzzle))
    reasons = {
        Refusal.EDGE: f"{way} is off the board",
        Refusal.BARRIER: f"{way} is a barrier",
        Refusal.TRAIL: f"{way} is your own trail",
        Refusal.LOCKED: f"the exit is locked, with {remaining} left",
        Refusal.WON: "the game is already won",
    }
    return f"Illegal move: {reasons[error.reason]}."


def against_par(moves: int, par: int | None) -> str:
    if par is None:
        return f"{count(moves, 'move')}, par unknown"
    return f"{count(moves, 'move')}, {'right at' if moves == par else f'{moves - par} over'} par {par}"


def win(moves: int, par: int | None) -> str:
    return f"You win in {against_par(moves, par)}!"


def dead_end(puzzle: Puzzle, square: Square) -> str:
    return f"Dead end: {landmark(puzzle, square)} is cut off."


def surroundings(state: GameState) -> str:
    """The position in words, for a screen reader."""
    puzzle = state.puzzle
    neighbours = (f"{way.name.title()}: {_what_is_at(state, state.position.step(way))}." for way in Direction)
    lines = [
        f"You are at {place(state.position)}, on a board of {count(puzzle.height, 'row')}"
        f" and {count(puzzle.width, 'column')}.",
        " ".join(neighbours),
    ]
    if gems := sorted(puzzle.gems & state.remaining):
        lines.append(f"Gems left: {'; '.join(map(place, gems))}.")
    elif state.remaining:
        lines.append(f"Squares left: {len(state.remaining)}.")
    lines.append(f"The exit is at {place(puzzle.exit)}, and is {'locked' if state.remaining else 'open'}.")
    return "\n".join(lines)


def _what_is_at(state: GameState, square: Square) -> str:
    puzzle = state.puzzle
    if not puzzle.contains(square):
        return "the edge"
    if square in puzzle.barriers:
        return "a barrier"
    if square in state.visited:
        return "your trail"
    if square == puzzle.exit:
        return "the exit"
    return "a gem" if square in puzzle.gems else "free"
