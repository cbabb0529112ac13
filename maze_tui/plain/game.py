"""The plain game: read a line, play it, and print what has changed."""

import sys
import unicodedata
from queue import Empty, SimpleQueue
from threading import Thread

from maze_tui.engine.budget import Budget
from maze_tui.errors import InputError, printable
from maze_tui.messages import events, words
from maze_tui.messages.practice import TASKS
from maze_tui.messages.records import progress_remarks
from maze_tui.notation.moves import mark_text, parse_route, pencil_text, read_mark
from maze_tui.notation.writing import frame, route_drawing
from maze_tui.plain.signals import Signals
from maze_tui.play.advice import Answer, Question
from maze_tui.play.commands import Action, Command, Draw, Move
from maze_tui.play.game import Game
from maze_tui.play.lessons import first_not_done
from maze_tui.play.log import Tone
from maze_tui.play.next_step import practice_after
from maze_tui.play.settings import KEYPAD
from maze_tui.rules.modes import Mode
from maze_tui.rules.pencil import LinkFault, Mark, Pencil, link_faults
from maze_tui.session.library import Destination
from maze_tui.session.session import Session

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
clear        rub out all the marks
guess        begin a guess: marks are tentative until you type keep, or drop
follow       move on for as long as one link leads on, or only one move is legal
next         go on to the next board of a file, or the next position in practice
quit         leave the game"""
LONGEST_LINE = 1 << 20
SEARCH_WAIT_SECONDS = 0.5
"""How long to wait for a search that the player did not ask for. It then goes on in the background."""

_ACTIONS = {word: Action[word.upper()] for word in ("restart", "follow", "hint", "solution", "coach")}
_ACTIONS |= {"undo": Action.UNDO_MOVE, "redo": Action.REDO_MOVE, "clear": Action.CLEAR_MARKS}
_ACTIONS |= {"guess": Action.BEGIN_GUESS, "keep": Action.KEEP_GUESS, "drop": Action.DROP_GUESS}
_DIGITS = {ord(digit): direction.value for direction, digit in KEYPAD.items()}


def parse_command(line: str) -> Command | None:
    if line in _ACTIONS:
        return _ACTIONS[line]
    try:
        route = parse_route(line.translate(_DIGITS))
    except InputError:
        return None
    return Move(route) if route else None


class PlainGame:
    def __init__(self, session: Session, ascii_only: bool = False) -> None:
        self._session, self._ascii_only = session, ascii_only
        self._signals = Signals(session)
        self._asked: Question | None = None
        self._answers: SimpleQueue[Answer] = SimpleQueue()

    @property
    def game(self) -> Game:
        return self._session.game

    def run(self) -> None:
        """Play the board, and then any that follow it in its file or its round of practice."""
        with self._signals.handled():
            while self._play_board() and (onward := self._onward()):
                print()
                self._session.go_to(onward)

    def _onward(self) -> Destination | None:
        practice = self.game.board.practice
        return (None if practice.summary else practice.onward) if practice else self.game.board.rest_of_file

    @property
    def _is_over(self) -> bool:
        practice = self.game.board.practice
        return bool(practice.summary) if practice else self.game.state.won

    def _play_board(self) -> bool:
        """Play one board until it is won or left. Returns false if the player quit."""
        self._print_opening()
        line = ""
        try:
            self._print_news(Game(self.game.state))
            self._receive_answers()
            while not self._is_over:
                with self._signals.waiting():
                    line = _read_line()
                if line == "next" and self.game.board.practice and not self.game.can_go_on:
                    self._play(Action.SOLUTION)
                if line == "quit" or (line == "next" and self._onward()) or self._is_over:
                    break
                self._receive_answers()
                self._session.note_input()
                self._answer(line)
                self._receive_answers()
        except (EOFError, KeyboardInterrupt):
            print()
            line = "quit"
        if self._is_over:
            self._print_ending()
        return line != "quit"

    def _print_ending(self) -> None:
        game, board = self.game, self.game.board
        if board.practice:
            print(board.practice.summary)
            return
        self._print(_win_line(game))
        self._print_result()
        if board.lesson:
            if following := first_not_done(self._session.standing.lessons_finished):
                print(f"Next: maze learn {following.slug}")
        elif game.win:
            today = self._session.standing.today
            for remark in progress_remarks(game.win, game.record, board.other_times, today):
                print(remark)
            if practice := practice_after(game):
                print(f"Next: maze practice {practice.rule.slug}")

    def _print_opening(self) -> None:
        mode, board = self.game.state.puzzle.mode, self.game.board
        if board.daily:
            print(f"The daily board for {board.daily.day}")
        self._print_result()
        if board.lesson:
            print(board.lesson.heading)
            print(_guide(self.game))
        if practice := board.practice:
            print(f"{practice.heading}\n{TASKS[practice.round.rule]}")
            print("Type marks to list the marks given, and then one link or cross, such as: link 2 3 r")
            print(f"The lesson on this rule is: maze learn {practice.lesson.slug}")
        if mode != Mode.CLASSIC:
            print(f"mode: {mode} - {mode.info.goal}")
        self._print_frame()
        if board.title:
            print(f"Title: {board.title}")

    def _answer(self, line: str) -> None:
        if line == "help":
            print(self.game.state.puzzle.mode.info.goal, events.TRAIL_RULE)
            key = NUMBERS_KEY if self.game.state.puzzle.numbers else EXIT_KEY
            print("You are the *. You cannot step on an X.", key)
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
        done = f"{'Rubbed out' if is_there else 'Pencilled in'}: the {mark} between {between}."
        self._play(Draw(mark, (edge,)), "" if self.game.board.practice else done)
        fault = link_faults(self.game.state, self.game.pencil.links).get(edge)
        if fault:
            print(f"That link is wrong: {fault.value}.")

    def _print_marks(self) -> None:
        pencil, tentative = self.game.pencil, self.game.pencil.tentative
        listed = (mark_text(mark, edge) + "?" * (edge in tentative) for mark, edge in pencil.marks())
        print("\n".join(listed) or "There are no marks.")
        faults = link_faults(self.game.state, pencil.links)
        for fault in LinkFault:
            links = Pencil(frozenset(edge for edge in faults if faults[edge] is fault))
            if links.links:
                print(f"Wrong, since {fault.value}: {', '.join(pencil_text(links).splitlines())}.")

    def _play(self, command: Command, done: str = "") -> None:
        """Play a command. `done` is printed first, unless another window's game has replaced this one."""
        before = self.game
        self._session.play(command)
        state, overlay = self.game.state, self.game.advice.overlay
        was_dropped = any(line.text == events.OTHER_WINDOW for line in self.game.log.since(before.log))
        if done and not was_dropped:
            print(done)
        if state != before.state or was_dropped:
            print()
            self._print_frame()
        elif overlay.best_route and overlay.best_route is not before.advice.overlay.best_route:
            print(route_drawing(overlay.best_route, state.path, [overlay.costly] if overlay.costly else []))
            print(f"Route: {''.join(overlay.best_route.route)}")
        self._print_news(before)
        if _guide(self.game) != _guide(before) and not state.won:
            print(_guide(self.game))
        if self.game.can_go_on and not before.can_go_on and not self._is_over:
            print("Type next to go on.")

    def _receive_answers(self) -> None:
        """Start each search that the game needs, and play its answer if it comes in time."""
        while question := self._session.question:
            timeout = 0.0
            if question != self._asked:
                self._asked, timeout = question, SEARCH_WAIT_SECONDS
                Thread(target=self._search, args=[question], daemon=True).start()
            # A win has been saved already, but its stars depend on par.
            must_wait = self.game.advice.request or self.game.state.won
            try:
                with self._signals.waiting():
                    # On Windows, a wait with no timeout cannot be ended by Ctrl+C.
                    answer = self._answers.get(timeout=SEARCH_WAIT_SECONDS if must_wait else timeout)
            except Empty:
                if must_wait:
                    continue
                return
            self._play(answer)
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
            self._print(line.spoken)
        stuck = game.state.lost or (game.cut_off and not before.cut_off)
        if news and game.state.moves and stuck:
            print(WAY_OUT)


def _guide(game: Game) -> str:
    lesson = game.board.lesson
    return lesson.guide(game.state, game.pencil).spoken if lesson else ""


def _win_line(game: Game) -> str:
    win = game.win
    earlier_best = min((one.moves for one in game.record.wins if one.moves and one != win), default=None)
    news = events.win(game.state.moves, game.board.par, earlier_best, bool(win and win.assisted))
    if not win or game.board.lesson:
        return news
    best = f" (best: {events.score(game.better_win)})" if game.better_win else ""
    return f"{news} {events.score(win)}{best}"


def _read_line() -> str:
    print(PROMPT, end="", flush=True)
    raw = sys.stdin.buffer.readline(LONGEST_LINE) if sys.stdin else b""
    if not raw:
        raise EOFError
    line = raw.decode("utf-8-sig", "replace").rstrip("\r\n")
    if not sys.stdin.isatty():
        print(printable(line))
    # An input method that was left on types full-width letters and digits.
    return unicodedata.normalize("NFKC", line).strip().lower()
