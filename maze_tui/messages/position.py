"""A position in words, for a screen reader."""

from maze_tui.messages.words import count, place
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.state import GameState


def surroundings(state: GameState) -> str:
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
