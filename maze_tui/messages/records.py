"""Records laid out as text, for `maze stats` and the records screen alike."""

from datetime import date, timedelta

from maze_tui.messages.words import count
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode
from maze_tui.storage.records import Records

WEEKS = 5


def wins_table(records: Records) -> str:
    levels = (*Level, None)
    table = [["", *(level or "other" for level in levels)]]
    for mode in Mode:
        tallies = (records.tallies[mode, level] for level in levels)
        table.append([mode, *(f"{won}/{at_par}" if won else "-" for won, at_par in tallies)])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in table]
    won, at_par = records.total
    return "\n".join([f"Boards won: {won}, at par: {at_par}", "", *lines, "", "Each entry is won/at par."])


def streak_calendar(records: Records) -> str:
    """The last few weeks. A daily that was won stands in brackets."""

    def entry(day: date) -> str:
        if day in records.days:
            return f"[{day.day:2}]"
        return f" {day.day:2} " if day <= records.today else ""

    first = records.today - timedelta(days=records.today.weekday(), weeks=WEEKS - 1)
    weeks = (
        "".join(entry(first + timedelta(day, weeks=week)) for day in range(7)).rstrip()
        for week in range(WEEKS)
    )
    current, best = records.streaks
    return "\n".join(
        [f"Daily streak: {count(current, 'day')}, best: {best}", "", " Mo  Tu  We  Th  Fr  Sa  Su", *weeks]
    )
