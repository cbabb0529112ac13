"""Large `numbers` boards with no walls and few numbers, which leave the search the most freedom."""

from pathlib import Path

from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from tests.boards import numbers_boards, random_numbers_board


def hard_boards():
    """Pairs of a board and its record, with its `par` and whether it was `planted` along a route."""
    return list(numbers_boards(Path(__file__).parents[1] / "data" / "open-numbers.jsonl"))


def planted_board(dice):
    """A board of 9 to 12 a side with 4 to 10 numbers along a random route."""
    side, count = 9 + dice.below(4), 4 + dice.below(7)
    rows = [[Square(row, column) for column in range(side)] for row in range(side)]
    path = [square for number, row in enumerate(rows) for square in (row[::-1] if number % 2 else row)]
    for _ in range(20 * len(path)):
        if dice.below(2):
            path.reverse()
        # A step from the end onto the path closes a ring, which is opened at its next edge.
        step = path[-1].step(dice.choice(list(Direction)))
        if step in path:
            kept = path.index(step) + 1
            path[kept:] = path[kept:][::-1]
    numbers = (path[0], *sorted(dice.shuffled(path[1:-1])[: count - 2], key=path.index), path[-1])
    return Puzzle(side, side, path[0], path[-1], mode=Mode.NUMBERS, numbers=numbers)


def scattered_board(dice):
    """As large a board with as many numbers, but anywhere, so that it may have no route."""
    side, count = 9 + dice.below(4), 4 + dice.below(7)
    return random_numbers_board(dice, side, side, count)
