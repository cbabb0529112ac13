"""Boards that many tests use, and ways to make more."""

import json
from pathlib import Path

from hypothesis import strategies as st

from maze_tui.engine.budget import Budget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.notation.json_lines import from_json
from maze_tui.notation.moves import parse_route
from maze_tui.notation.text import parse_board
from maze_tui.notation.writing import board_text
from maze_tui.play.commands import Move
from maze_tui.play.lessons import LESSONS
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.state import GameState
from maze_tui.session.library import Library
from maze_tui.session.session import Session
from maze_tui.storage.database import Database

LESSON = {lesson.number: lesson for lesson in LESSONS}
SAMPLE = """\
* _ X _ _
_ X _ _ _
_ X _ _ _
_ _ _ X _
_ _ X _ _
"""
SAMPLE_ROUTE = "dddrrurrdd"
LONG_WAY = "ddddrururrdd"


def board(rows, mode=None):
    """A puzzle from text in which a slash also ends a row."""
    return parse_board(rows.replace("/", "\n"), mode)


def after(rows, route="", mode=None):
    return GameState.begin(board(rows, mode)).follow(route)


def empty(side, mode=Mode.CLASSIC):
    return Puzzle(side, side, Square(0, 0), Square(side - 1, side - 1), mode=mode)


def unsaved_session(destination):
    """A session that saves to no file. A string is a board's rows."""
    return Session(Library(Database()), board(destination) if isinstance(destination, str) else destination)


def played(destination, *commands, nodes=10**6):
    """The game after these commands, with nothing saved."""
    return play(unsaved_session(destination), *commands, nodes=nodes)


def play(session, *commands, nodes=10**6):
    """The game after these commands, where a string is a route. Every search is run at once."""
    for command in (None, *commands):
        if command:
            session.play(Move(parse_route(command)) if isinstance(command, str) else command)
        while question := session.question:
            session.play(question.search(Budget(nodes=nodes)))
    return session.game


def benchmark_boards(name="benchmark"):
    """Pairs of a board and its par, which CP-SAT proved."""
    lines = (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()
    return [(from_json(line).puzzle, json.loads(line)["par"]) for line in lines]


def numbers_boards(path=Path(__file__).parent / "data" / "numbers.jsonl"):
    """Pairs of a board and its record, which has its `tier`, `depth` and only `route`."""
    for record in map(json.loads, Path(path).read_text().splitlines()):
        rows, numbers = record["rows"], tuple(Square(*place) for place in record["numbers"])
        barriers = frozenset(
            Square(r, c) for r, row in enumerate(rows) for c, char in enumerate(row) if char == "X"
        )
        walls = frozenset(Edge(row, column, Direction(way)) for row, column, way in record.get("walls", ()))
        sizes_and_ends = len(rows), len(rows[0]), numbers[0], numbers[-1]
        yield Puzzle(*sizes_and_ends, barriers, mode=Mode.NUMBERS, numbers=numbers, walls=walls), record


def best_finish(state):
    return min((won.moves - state.moves for won in every_win(state)), default=None)


def every_win(state):
    """Every won state that this one can lead to, found by brute force through the rules alone."""
    if state.won:
        yield state
    for direction in state.legal_moves:
        yield from every_win(state.move(direction))


@st.composite
def puzzles(draw, max_side=6, modes=tuple(Mode)):
    height, width = draw(st.integers(1, max_side)), draw(st.integers(2, max_side))
    start, exit, *others = draw(st.permutations([Square(r, c) for r in range(height) for c in range(width)]))
    mode = draw(st.sampled_from(modes))
    walls = draw(st.integers(0, len(others) // 3))
    gems = others[walls : walls + draw(st.integers(0, 4))] if mode == Mode.GEMS else []
    if mode == Mode.NUMBERS:
        numbers = (start, *others[walls : walls + draw(st.integers(0, 4))], exit)
        edges = [Edge(r, c, Direction.RIGHT) for r in range(height) for c in range(width - 1)]
        edges += [Edge(r, c, Direction.DOWN) for r in range(height - 1) for c in range(width)]
        thin_walls = draw(st.frozensets(st.sampled_from(edges), max_size=len(edges) // 6))
        return Puzzle(
            height, width, start, exit, frozenset(others[:walls]), frozenset(), mode, numbers, thin_walls
        )
    return Puzzle(height, width, start, exit, frozenset(others[:walls]), frozenset(gems), mode)


@st.composite
def positions(draw, max_side=5, modes=tuple(Mode)):
    """A game some way in, small enough for brute force."""
    state = GameState.begin(
        draw(puzzles(max_side, modes).filter(lambda p: p.height * p.width - len(p.barriers) <= 21))
    )
    for turn in draw(st.lists(st.integers(0, 11), max_size=6)):
        if moves := state.legal_moves:
            state = state.move(moves[turn % len(moves)])
    return state


def random_board(dice, mode, height, width, density, gems=None):
    """A board that may have no route. A fill board passes both quick checks below, so it needs a search."""
    if mode == Mode.NUMBERS:
        return random_numbers_board(dice, height, width, 3 + dice.below(6), density)
    start, *inner, exit = [Square(row, column) for row in range(height) for column in range(width)]
    gems = 0 if mode != Mode.GEMS else (height + width) // 2 - 2 if gems is None else gems
    walls = round(density * height * width)
    if mode == Mode.FILL and (height * width - walls + sum(exit)) % 2 == 0:
        walls += 1
    while True:
        drawn = dice.shuffled(inner)
        puzzle = Puzzle(
            height, width, start, exit, frozenset(drawn[:walls]), frozenset(drawn[walls : walls + gems]), mode
        )
        if mode != Mode.FILL or (passes_parity(puzzle) and has_no_pocket(puzzle)):
            return puzzle


def random_numbers_board(dice, height, width, count, density=0):
    """A board with so many numbers anywhere. It passes both quick checks below, and may have no route."""
    squares = [Square(row, column) for row in range(height) for column in range(width)]
    while True:
        drawn = dice.shuffled(squares)
        numbers, barriers = tuple(drawn[:count]), frozenset(drawn[count:][: round(density * len(squares))])
        puzzle = Puzzle(height, width, numbers[0], numbers[-1], barriers, mode=Mode.NUMBERS, numbers=numbers)
        if passes_parity(puzzle) and has_no_pocket(puzzle):
            return puzzle


def endless_board():
    """A search on this board runs until it is stopped."""
    return board_text(random_board(Dice("b"), Mode.GEMS, 60, 60, 0.03, gems=50))


def passes_parity(puzzle):
    """Whether a route through every square could alternate colours, as on a chequerboard."""

    def colour(square):
        return 1 if sum(square) % 2 else -1

    return 2 * sum(map(colour, puzzle.required)) + colour(puzzle.start) + colour(puzzle.exit) == 0


def has_no_pocket(puzzle):
    """Whether every square to visit has at least two free neighbours."""
    free = puzzle.required | {puzzle.start, puzzle.exit}
    return all(sum(square.step(way) in free for way in "lrud") > 1 for square in puzzle.required)
