"""The line-by-line game, for pipes, dumb terminals and screen readers."""

import re
import sys

from maze_tui import messages
from maze_tui.errors import printable
from maze_tui.notation.writing import frame
from maze_tui.play.commands import Action, Command, Move
from maze_tui.play.game import Game, Notes
from maze_tui.play.turn import apply
from maze_tui.rules.grid import Direction

PROMPT = "Type a move (l,r,u,d): "
REMINDER = "Type l, r, u or d to move, or help for the other words."
WAY_OUT = "Type undo, restart or quit."
HELP = """\
You are the *. You cannot step on an X. With no E in sight, the exit is at lower right.
l r u d    move left, right, up or down; a line may hold several, such as ddd r
undo       take back a move
redo       make it again
restart    go back to the start
look       describe the position in words
quit       leave the game"""
LONGEST_LINE = 1 << 20

_ACTIONS = {action.name.lower(): action for action in Action}
_WAYS = {direction.name.lower(): direction.value for direction in Direction}


def parse_command(line: str) -> Command | None:
    if line in _ACTIONS:
        return _ACTIONS[line]
    letters = "".join(_WAYS.get(word, word) for word in line.split())
    return Move(tuple(map(Direction, letters))) if re.fullmatch("[lrud]+", letters) else None


class PlainGame:
    def __init__(self, game: Game) -> None:
        self.game = game

    def run(self) -> None:
        self._print_frame()
        self._print_news(Notes())
        try:
            while not self.game.state.won and (line := _read_line()) != "quit":
                self._answer(line)
        except (EOFError, KeyboardInterrupt):
            print()

    def _answer(self, line: str) -> None:
        if line == "help":
            print(messages.GOALS[self.game.state.puzzle.mode], messages.TRAIL_RULE)
            print(HELP)
        elif line == "look":
            print(messages.surroundings(self.game.state))
        elif command := parse_command(line):
            self._play(command)
        else:
            print(REMINDER)

    def _play(self, command: Command) -> None:
        before, self.game = self.game, apply(self.game, command)
        if self.game.state != before.state:
            print()
            self._print_frame()
        self._print_news(before.notes)

    def _print_frame(self) -> None:
        print(f"Moves: {self.game.state.moves}\n{frame(self.game.state)}")

    def _print_news(self, before: Notes) -> None:
        notes = self.game.notes
        if new := notes.said - before.said:
            print(*(line.text for line in notes.log[-new:]), sep="\n")
            if self.game.state.moves and (self.game.state.lost or (notes.cut_off and not before.cut_off)):
                print(WAY_OUT)


def _read_line() -> str:
    print(PROMPT, end="", flush=True)
    raw = sys.stdin.buffer.readline(LONGEST_LINE) if sys.stdin else b""
    if not raw:
        raise EOFError
    line = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
    if not sys.stdin.isatty():
        print(printable(line))
    return line.strip().lower()
