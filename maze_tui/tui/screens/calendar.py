"""A month of dailies. Any day up to today can be opened."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date, timedelta

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.reactive import var

from maze_tui.messages import events
from maze_tui.messages.records import CALENDAR_KEY, WEEKDAYS, daily_kind, day_marks
from maze_tui.progress.dailies import Daily
from maze_tui.session.library import Destination
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.text import ACCENT, CURSOR, KEY, MUTED, Text, centred, clickable, lines

FIRST_DAY = date(1900, 1, 1)
MOST_WEEKS = 6


class CalendarScreen(Dialog[Destination]):
    """Its result is the day that was chosen."""

    BINDINGS = [
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("up", "move(-7)"),
        Binding("down", "move(7)"),
        Binding("pageup", "turn_month(-1)"),
        Binding("pagedown", "turn_month(1)"),
        Binding("enter", "open"),
    ]

    cursor = var(FIRST_DAY, init=False)

    def __init__(self, dailies: Mapping[date, Daily], today: date) -> None:
        super().__init__()
        self._dailies, self._today = dailies, today
        self.set_reactive(CalendarScreen.cursor, today)

    def compose(self) -> ComposeResult:
        with DialogBox("Calendar", ActionInfo("screen.open", ("enter",), "Play"), CLOSE):
            yield Text(self._month(), id="month")

    def validate_cursor(self, day: date) -> date:
        return max(min(day, self._today), FIRST_DAY)

    def watch_cursor(self) -> None:
        self.query_one("#month", Text).update(self._month())

    on_resize = watch_cursor

    def action_move(self, days: int) -> None:
        self.cursor += timedelta(days)

    def action_turn_month(self, step: int) -> None:
        self.cursor = (self.cursor.replace(day=15) + timedelta(30 * step)).replace(day=1)

    def action_open(self, day_of_month: int | None = None) -> None:
        self.dismiss(self.cursor.replace(day=day_of_month or self.cursor.day))

    def _month(self) -> Content:
        width, height = self.app.size
        roomy = width >= 60 and height >= 24
        cell = 7 if roomy else 6 if width >= 46 else 5
        back = clickable(Content.styled(" ‹ ", KEY), "screen.turn_month(-1)")
        on = clickable(Content.styled(" › ", KEY), "screen.turn_month(1)")
        name = Content.styled(f"{self.cursor:%B %Y}".center(16), "bold")
        weekdays = "".join((f"  {day}" if roomy else day).ljust(cell) for day in WEEKDAYS)
        rows = [centred(back + name + on, 7 * cell), Content.styled(weekdays, MUTED)]
        weeks = Calendar().monthdatescalendar(self.cursor.year, self.cursor.month)
        for week in weeks:
            days = [self._day(day, cell, roomy) for day in week]
            rows += (Content().join(parts) for parts in zip(*days, strict=True))
        # Every month is as tall as the longest, so that the arrows stay under the pointer.
        rows += [Content()] * (MOST_WEEKS - len(weeks)) * (2 if roomy else 1)
        if roomy:
            rows += Content(), centred(self._about_the_cursor().truncate(7 * cell, ellipsis=True), 7 * cell)
        return lines([*rows, centred(Content.styled(CALENDAR_KEY, MUTED), 7 * cell)])

    def _day(self, day: date, width: int, roomy: bool) -> list[Content]:
        """The lines of one day: its number, with its stars beside it or below it."""
        if day.month != self.cursor.month:
            return [Content(" " * width)] * (2 if roomy else 1)
        daily = self._dailies.get(day)
        style = MUTED if day > self._today else "bold" if daily and daily.won else ""
        number = Content.styled(f"{day.day:2}", style)
        stars = Content.styled(day_marks(daily, width - len(number)), ACCENT)
        side_by_side = (number + stars).truncate(width, pad=True)
        parts = [centred(number, width), centred(stars, width)] if roomy else [side_by_side]
        if day == self.cursor:
            parts = [part.stylize(CURSOR) for part in parts]
        return parts if day > self._today else [clickable(part, f"screen.open({day.day})") for part in parts]

    def _about_the_cursor(self) -> Content:
        day = self.cursor
        daily = self._dailies.get(day)
        about = daily_kind(day, daily)
        if daily and daily.result:
            about = f"{about}, {events.score(daily.result)}" if daily.kind else events.score(daily.result)
        elif daily and daily.begun:
            about += ", begun"
        return Content(f"{day:%A} {day.day}: {about}")
