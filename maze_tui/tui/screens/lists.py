"""Dialogs that list games to choose from: the lessons, and the unfinished games."""

from functools import cache

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from maze_tui.messages.words import count
from maze_tui.play.lessons import LESSONS
from maze_tui.storage.games import GameStore
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.screens.dialog import CLOSE, Dialog
from maze_tui.tui.widgets.buttons import clickable
from maze_tui.tui.widgets.text import CURSOR, KEY, MUTED, apart, lines

WIDTH = 36
MOST_ROWS = 14


class ListScreen(Dialog):
    """It draws only the rows in view, and takes keys and clicks in their order."""

    BINDINGS = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("enter", "choose", priority=True),
    ]
    BUTTONS = (ActionInfo("choose", ("enter",), "Play"), CLOSE)
    EMPTY = ""

    def __init__(self, length: int, cursor: int = 0) -> None:
        super().__init__()
        self._length, self._cursor = length, cursor

    def row(self, number: int) -> tuple[str, str]:
        """Its name, and a remark."""
        raise NotImplementedError

    def open(self, number: int) -> None:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield Static(self._rows(), id="rows")

    def on_resize(self) -> None:
        self.action_move(0)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def action_move(self, step: int) -> None:
        self._cursor = clamp(self._cursor + step, 0, max(self._length - 1, 0))
        self.query_one("#rows", Static).update(self._rows())

    def action_choose(self, number: int | None = None) -> None:
        if self._length:
            self.open(self._cursor if number is None else number)
        else:
            self.dismiss()

    def _rows(self) -> Content:
        room = clamp(self.app.size.height - (4 if self.app.size.height < 20 else 7), 1, MOST_ROWS)
        first = self._cursor // room * room
        rows = [self._row(number) for number in range(first, min(first + room, self._length))]
        if self._length > room:
            pages = (("‹ newer", -room), ("older ›", room))
            rows.append(
                Content("   ").join(
                    clickable(Content.styled(text, KEY), f"move({step})") for text, step in pages
                )
            )
        return lines(rows) or Content.styled(self.EMPTY, MUTED)

    def _row(self, number: int) -> Content:
        (name, remark), here = self.row(number), number == self._cursor
        row = apart(
            Content(f"{'▸' if here else ' '} {name}"), Content.styled(remark, "" if here else MUTED), WIDTH
        )
        return clickable(row.stylize(CURSOR) if here else row, f"choose({number})")


class LessonsScreen(ListScreen):
    TITLE = "Lessons"

    def __init__(self, finished: set[int]) -> None:
        waiting = (lesson.number - 1 for lesson in LESSONS if lesson.number not in finished)
        super().__init__(len(LESSONS), next(waiting, 0))
        self._finished = finished

    def row(self, number: int) -> tuple[str, str]:
        lesson = LESSONS[number]
        return f"{lesson.number} {lesson.title.capitalize()}", "★" if lesson.number in self._finished else ""

    def open(self, number: int) -> None:
        self.app.open_lesson(LESSONS[number].number)


class UnfinishedScreen(ListScreen):
    TITLE = "Unfinished games"
    EMPTY = "There are none."

    def __init__(self, games: GameStore) -> None:
        self._puzzles, self._load = list(games.unfinished()), cache(games.load)
        super().__init__(len(self._puzzles))

    def row(self, number: int) -> tuple[str, str]:
        puzzle = self._puzzles[number]
        saved, day = self._load(puzzle), self.app.controller.dailies.day_of(puzzle)
        name = (
            f"daily {day}"
            if day
            else f"{puzzle.mode} {saved.record.level or 'board'} {puzzle.height}x{puzzle.width}"
        )
        return name, count(saved.progress.state.moves, "move")

    def open(self, number: int) -> None:
        self.app.switch_to(lambda: self.app.controller.open(self._puzzles[number]))
