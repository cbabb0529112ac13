"""The line-by-line game, for pipes, dumb terminals and screen readers."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from threading import Thread

from maze_tui.controller import GameController
from maze_tui.engine.budget import Budget
from maze_tui.errors import printable
from maze_tui.messages import events, words
from maze_tui.notation.moves import parse_route, pencil_text, read_mark
from maze_tui.notation.writing import frame, route_drawing
from maze_tui.play.advice import Answer, Question
from maze_tui.play.commands import Action, Command, Draw, Move
from maze_tui.play.game import Game
from maze_tui.play.lessons import LESSONS
from maze_tui.play.log import Tone
from maze_tui.play.settings import KEYPAD
from maze_tui.rules.modes import MODES, Mode
from maze_tui.rules.pencil import LinkFault, Mark, Pencil, link_faults

PROMPT = "Type a move (l,r,u,d): "
REMINDER = "Type l, r, u or d to move, or help for the other words."
WAY_OUT = "Type undo, restart or quit."
EXIT_KEY = "With no E in sight, the exit is at lower right."
NUMBERS_KEY = "The last number is the exit. A | or a - between two squares is a wall."
HELP = """\
l r u d      move left, right, up or down; a line may hold several, such as ddd r
undo         take back a move
redo         bring back a move that you took back
restart      go back to the start
look         describe the position in words
hint         a nudge; ask again for more
coach        switch on or off a warning the moment a win or par slips away
solution     draw a best route; x is your own trail, and ! its first costly move
link 2 3 r   pencil in, or rub out, a link from row 2, column 3 to the right; l, u and d work too
cross 2 3 r  the same for a cross, which says that the route does not go there
marks        list the pencil marks, and say which break a rule
clear        rub out all the marks, or bring them back
follow       move on for as long as one link leads on, or only one move is legal
next         go on to the next board of a file
quit         leave the game"""
LONGEST_LINE = 1 << 20
PATIENCE = 0.5
"""Seconds to wait for a search that the player did not ask for. It then goes on in the background."""

_ACTIONS = {word: Action[word.upper()] for word in ("redo", "restart", "follow", "hint", "solution", "coach")}
_ACTIONS |= {"undo": Action.UNDO_MOVE, "clear": Action.CLEAR_MARKS}
_MOVE_WORD = re.compile("left|right|up|down|[lrud2468]+")
_DIGITS = {ord(digit): direction.value for direction, digit in KEYPAD.items()}


def parse_command(line: str) -> Command | None:
    if line in _ACTIONS:
        return _ACTIONS[line]
    typed = line.split()
    # Stricter than `parse_route`, which also takes commas, and words run together.
    if typed and all(map(_MOVE_WORD.fullmatch, typed)):
        return Move(parse_route(" ".join(typed).translate(_DIGITS)))
    return None


class PlainGame:
    def __init__(self, controller: GameController, game: Game, ascii_only: bool = False) -> None:
        self._ascii_only = ascii_only
        self.controller = controller
        self.game = game
        self._asked: Question | None = None
        self._answers: SimpleQueue[Answer] = SimpleQueue()

    def run(self) -> None:
        """Play the board, and then any that followed it in its file."""
        with _signals_as_exits():
            while self._play_board() and self.game.board.rest_of_file:
                print()
                self.game = self.controller.open_in_turn(self.game.board.rest_of_file)

    def _play_board(self) -> bool:
        """Play one board until it is won or left. Returns false if the player quit."""
        self._print_opening()
        line = ""
        try:
            self._print_news(Game(self.game.state))
            self._receive_answers()
            while not self.game.state.won:
                line = _read_line()
                if line == "quit" or (line == "next" and self.game.board.rest_of_file):
                    break
                self._receive_answers()
                self.controller.timekeeper.show_board(True)  # Any line is input, even one that is no command.
                self._answer(line)
                self._receive_answers()
        except (EOFError, KeyboardInterrupt):
            print()
            line = "quit"
        if self.game.state.won:
            self._print_result()
            lesson = self.game.board.lesson
            if lesson and lesson.number < len(LESSONS):
                print(f"Next: maze learn {lesson.number + 1}")
        return line != "quit"

    def _print_opening(self) -> None:
        mode, board = self.game.state.puzzle.mode, self.game.board
        if board.daily:
            print(f"The daily board for {board.daily.day}")
        self._print_result()
        if board.lesson:
            print(f"{board.lesson.heading}\n{_guide(self.game)}")
        if mode != Mode.CLASSIC:
            print(f"mode: {mode} - {MODES[mode].goal}")
        self._print_frame()
        if board.title:
            print(f"Title: {board.title}")

    def _answer(self, line: str) -> None:
        if line == "help":
            print(MODES[self.game.state.puzzle.mode].goal, events.TRAIL_RULE)
            print(
                "You are the *. You cannot step on an X.",
                NUMBERS_KEY if self.game.state.puzzle.numbers else EXIT_KEY,
            )
            print(HELP)
        elif line == "look":
            print(events.surroundings(self.game.state))
        elif line == "marks":
            self._print_marks()
        elif line.startswith(tuple(Mark)):
            self._draw(line)
        elif command := parse_command(line):
            self._play(command)
        else:
            print(REMINDER)

    def _draw(self, line: str) -> None:
        read = read_mark(line)
        if not read:
            print("Type link or cross, a row, a column and l, r, u or d, such as: link 2 3 r")
            return
        mark, edge = read
        if not self.game.state.puzzle.has_edge(edge):
            print(f"No {mark} can go there: it would touch a barrier, cross a wall or leave the board.")
            return
        is_there = (mark, edge) in self.game.pencil.marks()
        between = " and ".join(map(words.place, edge.squares))
        print(f"{'Rubbed out' if is_there else 'Pencilled in'}: the {mark} between {between}.")
        self._play(Draw(mark, (edge,)))
        fault = link_faults(self.game.state, self.game.pencil.links).get(edge)
        if fault:
            print(f"That link is wrong: {fault.value}.")

    def _print_marks(self) -> None:
        pencil = self.game.pencil
        print(pencil_text(pencil) or "There are no marks.")
        faults = link_faults(self.game.state, pencil.links)
        for fault in LinkFault:
            links = Pencil(frozenset(edge for edge in faults if faults[edge] is fault))
            if links.links:
                print(f"Wrong, since {fault.value}: {', '.join(pencil_text(links).splitlines())}.")

    def _play(self, command: Command) -> None:
        before = self.game
        self.game = self.controller.play(before, command)
        state, overlay = self.game.state, self.game.advice.overlay
        if state != before.state:
            print()
            self._print_frame()
        elif overlay.best_route and overlay.best_route is not before.advice.overlay.best_route:
            print(route_drawing(overlay.best_route, state.path, [overlay.costly] if overlay.costly else []))
            print(f"Route: {''.join(overlay.best_route.route)}")
        self._print_news(before)
        if _guide(self.game) != _guide(before) and not state.won:
            print(_guide(self.game))

    def _receive_answers(self) -> None:
        """Start each search that the game needs, and play its answer if it comes in time."""
        while not self.game.state.won:
            question = self.controller.question(self.game)
            if question is None:
                break
            patience = 0.0
            if question != self._asked:
                self._asked, patience = question, PATIENCE
                Thread(target=self._search, args=[question], daemon=True).start()
            try:
                self._play(self._answers.get(timeout=None if self.game.advice.request else patience))
            except Empty:
                return
        self._asked = None

    def _search(self, question: Question) -> None:
        answer = question.search(Budget(cancelled=lambda: self._asked is not question))
        if self._asked is question:
            self._answers.put(answer)

    def _print(self, text: str) -> None:
        print(words.in_ascii(text) if self._ascii_only else text)

    def _print_result(self) -> None:
        if self.game.daily_result:
            self._print(self.game.daily_result)

    def _print_frame(self) -> None:
        print(f"Moves: {self.game.state.moves}\n{frame(self.game.state)}")

    def _print_news(self, before: Game) -> None:
        game = self.game
        # A note on how the board file was read has already gone to standard error.
        news = [line for line in game.log.since(before.log) if line.spoken and line.tone is not Tone.NOTE]
        for line in news:
            self._print(line.spoken + (_stars_and_time(game) if line.tone is Tone.GOOD else ""))
        stuck = game.state.lost or (game.cut_off and not before.cut_off)
        if news and game.state.moves and stuck:
            print(WAY_OUT)


def _guide(game: Game) -> str:
    lesson = game.board.lesson
    return lesson.guide(game.state, game.pencil).spoken if lesson else ""


def _stars_and_time(game: Game) -> str:
    if not game.win or game.board.lesson:
        return ""
    best = f" (best: {events.score(game.better_win)})" if game.better_win else ""
    return f" {events.score(game.win)}{best}"


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Turn a hang-up or a kill into an ordinary exit, on the way out of which the time is saved."""
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    before = [signal.signal(number, lambda number, _: sys.exit(128 + number)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _read_line() -> str:
    print(PROMPT, end="", flush=True)
    raw = sys.stdin.buffer.readline(LONGEST_LINE) if sys.stdin else b""
    if not raw:
        raise EOFError
    line = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
    if not sys.stdin.isatty():
        print(printable(line))
    return line.strip().lower()
