"""What Open says to someone who is setting a board."""

from collections.abc import Sequence

from maze_tui.engine.grading import Grading
from maze_tui.messages.events import why_no_route
from maze_tui.messages.words import count
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status

EXAMPLES = {
    "Reach E past each X": "* _ X\n_ X _\n_ _ E",
    "Take every $": "* _ $\n_ X _\n_ _ E",
    "Visit every square": "mode: fill\n* _ _\n_ _ _\nE _ _",
    "Numbers and walls": "1 _ _\n  -\n_ 3|_\n_ _ 2",
}
HOW_TO_CHOOSE = "Say what each symbol means, under the text. Tab leads there, and ← and → choose."
NOT_YET = "Not a board yet."


def name_of(boards: Sequence[LoadedBoard]) -> str:
    first = boards[0].puzzle
    several = f", the first of {len(boards)}" if len(boards) > 1 else ""
    return f"{first.mode.title()}, {first.height}x{first.width}{several}"


def how_to_edit(puzzle: Puzzle) -> str:
    return f"Click a square for a barrier{', or between two for a wall' if puzzle.numbers else ''}."


def verdict(puzzle: Puzzle, solution: Solution, grading: Grading) -> str:
    if solution.status is Status.UNSOLVABLE or grading.routes == 0:
        return f"No route. {why_no_route(puzzle)}".rstrip()
    if grading.level:
        return f"One route, level {grading.level}."
    if grading.routes == 1:
        where = "stick at the lit squares" if grading.explanation.stuck_at else "do not find it"
        return f"One route, but the rules {where}, so it has no level."
    if grading.routes:
        return "Several routes: one takes the solid links, and another the dashed."
    if solution.par:
        return f"It can be won, in {count(solution.par, 'move')}."
    return "No verdict: the search found no answer in time."
