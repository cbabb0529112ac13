"""Records laid out as text, for `maze stats` and the records screen alike."""

from collections.abc import Sequence
from datetime import date

from maze_tui.engine.dealing.dealer import WEEK
from maze_tui.messages.words import clock, count
from maze_tui.rules.records import DailyResult, OpenedDaily, Records, Win, median

BARS = "▁▂▃▄▅▆"
"""The bars of the plot of recent times. Taller ones would touch the line above."""
RECENT_WINS = 12
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
CALENDAR_KEY = "★ won  + won late  ~ begun"


def totals(records: Records) -> list[str]:
    return [
        f"Boards won: {records.total.won}, at par: {records.total.at_par}",
        f"Stars: {records.stars}",
        f"Daily streak: {count(records.streaks.current, 'day')}, best: {records.streaks.best}",
    ]


def wins_table(records: Records, plots: bool = True) -> list[str]:
    """A heading, and a line for each mode and level that has been won."""
    rows = [
        [f"{mode} {level or 'other'}", *_figures(wins)]
        for (mode, level), wins in records.wins.items()
        if wins
    ]
    if not rows:
        return ["Win a board, and it will show here."]
    rows.insert(0, ["", "won", "★", "best", "typical", "recent times"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if plots else " "
    lines = []
    for name, *figures, plot in rows:
        cells = [name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), plot if plots else ""]
        lines.append(gap.join(cells).rstrip())
    return lines


def day_marks(result: DailyResult | None, opened: OpenedDaily | None) -> str:
    """A daily's signs in a calendar: one for each star that it earned, or the one for a game begun."""
    if result:
        return ("★" if result.on_time else "+") * result.win.stars
    return "~" if opened and opened.begun else ""


def daily_kind(day: date, opened: OpenedDaily | None = None) -> str:
    """A daily's mode and level: those that it was opened with, or else its weekday's."""
    kind = opened or WEEK[day.weekday()]
    return f"{kind.mode} {kind.level}" if kind.level else kind.mode


def _figures(wins: Sequence[Win]) -> list[str]:
    times = [win.seconds for win in wins if win.seconds is not None]
    usual = median(times)
    best, typical = ("-", "-") if usual is None else (clock(min(times)), clock(usual))
    return [str(len(wins)), str(sum(win.stars for win in wins)), best, typical, _plot(times[-RECENT_WINS:])]


def _plot(times: Sequence[float]) -> str:
    longest = max(times, default=0) or 1
    return "".join(BARS[round(seconds / longest * (len(BARS) - 1))] for seconds in times)
