"""Records laid out as text, for `maze stats` and the records screen alike."""

from collections.abc import Sequence
from datetime import date
from statistics import median

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.messages.words import clock, count, listed
from maze_tui.progress.dailies import Daily, kind_of_daily
from maze_tui.progress.records import Figures, Records, longest_ordinary
from maze_tui.progress.skills import Score
from maze_tui.progress.wins import BoardRecord, Kind, Win

BARS = "▁▂▃▄▅▆"
"""The bars of the plot of recent times. Taller ones would touch the line above."""
RECENT_WINS = 12
WINS_TO_COMPARE = 5
NO_WINS = "Win a board, and it will show here."
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
CALENDAR_KEY = "★ won  + won late  ~ begun"


def totals(records: Records) -> list[str]:
    return [
        f"Boards won: {records.won}, at par: {records.at_par}",
        f"Stars: {records.stars}",
        f"Daily streak: {count(records.streaks.current, 'day')}, best: {records.streaks.best}",
    ]


def kind_name(kind: Kind) -> str:
    mode, level = kind
    return f"{mode} {level or 'other'}"


def wins_table(records: Records) -> list[str]:
    """A heading, and a line for each mode and level that has been won."""
    rows = [[kind_name(kind), *_cells(figures)] for kind, figures in records.by_kind.items() if figures.won]
    if not rows:
        return [NO_WINS]
    rows.insert(0, ["", "won", "★", "best", "usual", "recent times"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), plot]).rstrip()
        for name, *figures, plot in rows
    ]


def rules_table(records: Records) -> list[str]:
    """Two lines of heading, and a line for each rule."""
    rows = [("", "found in", "needed as"), ("", "practice", "a hint on")]
    for rule in Rule:
        score, needed = records.practice.get(rule), records.hints_needed[rule]
        found = practice_score(score) if score else "-"
        rows.append((rule.label, found, count(needed, "board") if needed else "-"))
    return [f"{name:10} {found:>12} {needed:>12}" for name, found, needed in rows]


def level_figures(figures: Figures) -> str:
    if figures.best is None or figures.usual is None:
        return f"{figures.won} won"
    return f"{figures.won} won · best {clock(figures.best)} · usual {clock(figures.usual)}"


def trend(times: Sequence[float]) -> tuple[str, str]:
    """Whether the latest times are quicker than those before: in a few words, and in figures."""
    each = min(len(times) // 2, WINS_TO_COMPARE)
    if len(times) < WINS_TO_COMPARE:
        return "No trend yet.", f"That takes {WINS_TO_COMPARE} wins with ★★ or more."
    latest, earlier = times[-each:], times[-2 * each : -each]
    now, before = median(latest), median(earlier)
    pace = "Getting quicker." if now < 0.9 * before else "Slower lately." if before < 0.9 * now else "Steady."
    share_quicker = sum(new < old for new in latest for old in earlier) / each**2
    if pace != "Steady." and 0.25 < share_quicker < 0.75:
        pace = "Up and down."
    return pace, f"Your last {each} took about {clock(now)}, and the {each} before {clock(before)}."


def practice_score(score: Score) -> str:
    return f"{score.found} of {score.tried}"


def progress_remarks(win: Win, record: BoardRecord, others: Sequence[float], today: date) -> list[str]:
    """How a win's time compares with `others` of its level, or else which rules its hints used."""
    if win.rules:
        return [f"Hints used: {listed([rule.label for rule in sorted(win.rules)])}"]
    if not (others and win.at_par) or win.seconds is None:
        return []
    is_news = win == record.best and win.won_at is not None and win.won_at.date() == today
    if is_news and win.seconds < min(others):
        return ["New best"]
    return [_against_usual(win.seconds, median(others))]


def _against_usual(seconds: float, usual: float) -> str:
    difference = round(seconds) - round(usual)
    if not difference:
        return "Just your usual time"
    return f"{clock(abs(difference))} {'over' if difference > 0 else 'under'} your usual {clock(usual)}"


def day_marks(daily: Daily | None, width: int = 4) -> str:
    """A daily's signs in a calendar: ★★★, or ★3 if that would fill the width, or ~ for a game begun."""
    if daily and daily.result:
        sign, stars = "★" if daily.on_time else "+", daily.result.stars
        return sign * stars if stars < width else f"{sign}{stars}"
    return "~" if daily and daily.begun else ""


def daily_kind(day: date, opened: Daily | None = None) -> str:
    return " ".join(filter(None, kind_of_daily(day, opened)))


def _cells(figures: Figures) -> list[str]:
    best, usual = ("-" if seconds is None else clock(seconds) for seconds in (figures.best, figures.usual))
    return [str(figures.won), str(figures.stars), best, usual, _plot(figures.fair_times[-RECENT_WINS:])]


def _plot(times: Sequence[float]) -> str:
    """A bar for each time, scaled from the quickest to the longest ordinary one. An outlier is tallest."""
    if not times:
        return ""
    low, high = min(times), longest_ordinary(times)
    step = (high - low) / (len(BARS) - 2) or 1
    return "".join(BARS[-1 if seconds > high else round((seconds - low) / step)] for seconds in times)
