"""The chart of times by date, on the records screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import median

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from maze_tui.messages.words import clock
from maze_tui.progress.records import Times
from maze_tui.progress.wins import Win
from maze_tui.tui.widgets.text import MUTED, apart, lines

AT_PAR = Content.styled("●", "$text-success")
OVER_PAR = Content.styled("•", "$text-primary")
HELPED = Content.styled("×", "bold $text-warning")
USUAL = Content.styled("╌", MUTED)
LEGEND = Content.assemble(AT_PAR, " par  ", OVER_PAR, " over  ", HELPED, " help  ", USUAL, " usual")
LONGEST = 4
"""The chart ends at this many times the median, so that one long game does not flatten the rest."""


@dataclass(slots=True)
class Point:
    day: float
    """The date's ordinal, with the time of day as its fraction."""
    seconds: float
    mark: Content


class TimesChart(Widget, can_focus=True):
    """A mark for each win that has a date and a time. Quicker is lower."""

    wins: reactive[Sequence[Win]] = reactive(())
    times: reactive[Times | None] = reactive(None)

    def render(self) -> Content:
        points = _points(self.wins)
        if not points:
            return Content.styled("Your times will be charted here by date, with help marked.", MUTED)
        times = [point.seconds for point in points]
        top = max(min(max(times), LONGEST * median(times)), 1)
        height = max(self.size.height - 2, 2)
        labels = {height - 1: clock(0), 0: clock(top) + ("+" if max(times) > top else "")}
        margin = len(labels[0])
        width = max(self.size.width - margin - 1, 1)
        first, last = min(point.day for point in points), max(point.day for point in points)

        def row_of(seconds: float) -> int:
            return round((1 - min(seconds / top, 1)) * (height - 1))

        rows: list[list[Content | str]] = [[" "] * width for _ in range(height)]
        if usual := self.times:
            rows[row_of(usual.typical)] = [USUAL] * width
            labels.setdefault(row_of(usual.typical), clock(usual.typical))
        for point in points:
            across = (point.day - first) / (last - first) if last > first else 0.5
            rows[row_of(point.seconds)][round(across * (width - 1))] = point.mark

        axis = [labels[y].rjust(margin) + "┤" if y in labels else " " * margin + "│" for y in range(height)]
        plot = [Content.assemble((label, MUTED), *row) for label, row in zip(axis, rows, strict=True)]
        dates = (Content.styled(str(date.fromordinal(int(day))), MUTED) for day in (first, last))
        return lines([*plot, " " * (margin + 1) + apart(next(dates), next(dates), width), LEGEND])


def _points(wins: Sequence[Win]) -> list[Point]:
    """Those with help come last, so that no other mark hides theirs."""
    return [
        Point(
            win.won_at.toordinal() + (win.won_at.hour * 60 + win.won_at.minute) / (24 * 60),
            win.seconds,
            HELPED if win.assisted else AT_PAR if win.at_par else OVER_PAR,
        )
        for win in sorted(wins, key=lambda win: win.assisted)
        if win.won_at and win.seconds is not None
    ]
