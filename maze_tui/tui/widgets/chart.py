"""The chart of times, on the records screen."""

from collections.abc import Sequence

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from maze_tui.messages.words import clock
from maze_tui.progress.records import longest_ordinary
from maze_tui.progress.wins import Win
from maze_tui.tui.widgets.text import MUTED, apart, lines

EIGHTHS = " ▁▂▃▄▅▆▇"
SOLID = Content.styled("■", "$text-primary on $text-primary")
"""A plain bar. Its character shows only where there is no colour."""
OTHER_BARS = {"with help": Content.styled("▒", "$text-warning"), "over par": Content.styled("░", MUTED)}
WIDEST_BAR = 6


class TimesChart(Widget):
    """A bar for each of the latest wins that there is room for, oldest first. A shorter bar is quicker."""

    wins: reactive[Sequence[Win]] = reactive(())

    def render(self) -> Content:
        gap = [""] if self.size.height > 8 else []
        margin, height = len("00:00 "), max(self.size.height - 1 - len(gap), 1)
        room = max(self.size.width - margin, 2)
        wins = self.wins[-(room // 2) :]
        if not wins:
            return Content()
        top = max(longest_ordinary([win.seconds or 0 for win in wins]), 1)
        width = min(room // len(wins) - 1, WIDEST_BAR)
        labels = {height - 1: clock(0), 0: clock(top)}
        axis = [Content.styled(labels.get(row, "").rjust(margin - 1), MUTED) for row in range(height)]
        bars = [[Content().join([cell] * width) for cell in _bar(win, top, height)] for win in wins]
        flaws = set(map(_flaw, wins))
        keys = (bar + f" {name}" for name, bar in OTHER_BARS.items() if name in flaws)
        too_long = ["↑ longer"] * any((win.seconds or 0) > top for win in wins)
        key, latest = Content("  ").join([*keys, *too_long]), Content("latest")
        foot = apart(key, latest, max(len(wins) * (width + 1) - 1, len(key) + len(latest) + 1))
        rows = (Content(" ").join(cells) for cells in zip(axis, *bars, strict=True))
        return lines([*rows, *gap, (" " * margin + foot).stylize_before(MUTED)])


def _flaw(win: Win) -> str:
    return "with help" if win.assisted else "" if win.at_par else "over par"


def _bar(win: Win, top: float, height: int) -> list[Content]:
    """The cells of one bar, from the top down. One that is too long for the chart ends in an arrow."""
    seconds, body = win.seconds or 0, OTHER_BARS.get(_flaw(win), SOLID)
    if seconds > top:
        return [Content.styled("↑", "bold reverse $text-primary"), *[body] * (height - 1)]
    whole, eighths = divmod(max(round(8 * height * seconds / top), 1), 8)
    if body is SOLID:
        tip = Content.styled(EIGHTHS[eighths], "$text-primary")
    else:
        tip = body if eighths >= 4 or not whole else Content(" ")
    return [*[Content(" ")] * height, tip, *[body] * whole][-height:]
