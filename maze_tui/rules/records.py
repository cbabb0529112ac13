"""What a player has earned, as plain values: wins and their stars, streaks of dailies, and totals."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.state import GameState

MOST_STARS = 3
JOURNEY = 2 * 3600
"""The least rise in the UTC offset, in seconds, that counts as travel east. Daylight saving adds less."""

Days = Mapping[date, int]
"""The dates that count for a streak, each with the clock's UTC offset in seconds when its daily was won."""


class Win(NamedTuple):
    """The result of winning a board. `moves` and `seconds` are `None` if they are not known."""

    stars: int
    moves: int | None
    seconds: float | None
    assisted: bool

    @property
    def at_par(self) -> bool:
        return self.stars >= 2

    def merged(self, replay: "Win") -> "Win":
        """This win combined with a later one on the same board, keeping the most stars and the fewest moves.

        If the replay earns more stars, the time becomes the sum of both, since it took both to earn them.
        Otherwise the time is unchanged.
        """
        moves = min(filter(None, (self.moves, replay.moves)), default=None)
        merged = self._replace(moves=moves, assisted=self.assisted and replay.assisted)
        if replay.stars <= self.stars:
            return merged
        if self.seconds is None or replay.seconds is None:
            return merged._replace(stars=replay.stars, seconds=None)
        return merged._replace(stars=replay.stars, seconds=self.seconds + replay.seconds)


def is_change_of_mind(before: GameState, after: GameState) -> bool:
    """Whether a move discarded two or more undone moves, which redo could have brought back.

    Undone moves that lead to the exit do not count: the player has already won with them.
    """
    if len(before.undone) < 2 or before.undone[-1] == before.puzzle.exit:
        return False
    old, new = before.path + before.undone, after.path + after.undone
    kept = next(
        (number for number, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), len(old)
    )
    return len(old) - kept >= 2


class BoardRecord(NamedTuple):
    """What is remembered about one board over all its games. A flag that is set is never cleared."""

    level: Level | None = None
    assisted: bool = False
    changed_mind: bool = False
    unwinnable: bool = False
    win: Win | None = None

    @property
    def personal_best(self) -> int | None:
        return self.win.moves if self.win else None

    def allowing(self, win: Win) -> Win:
        """The win with its stars capped: at one after help on this board, at two after a change of mind."""
        most = 1 if self.assisted else 2 if self.changed_mind else MOST_STARS
        return win._replace(stars=min(win.stars, most), assisted=win.assisted or self.assisted)

    def merged(self, news: "BoardRecord") -> "BoardRecord":
        """This record updated by `news`, whose win came later and so is capped by this record's flags."""
        win = self.win
        if news.win:
            earned = self.allowing(news.win)
            win = win.merged(earned) if win else earned
        return BoardRecord(
            self.level or news.level,
            self.assisted or news.assisted,
            self.changed_mind or news.changed_mind,
            self.unwinnable or news.unwinnable,
            win,
        )


class Daily(NamedTuple):
    """The player's progress on the daily board of one date."""

    day: date
    on_time: bool = False
    """Whether it was opened on its own date, and so counts towards a streak."""
    won: bool = False
    streak: int = 0
    """The length of the streak on that date, once it is won."""
    usual_seconds: float | None = None
    """Once it is won, the median time of the player's other wins at its mode and level."""


class OpenedDaily(NamedTuple):
    """A daily's mode and level when it was opened. Another release may deal that weekday differently."""

    mode: Mode
    level: Level | None
    begun: bool = False
    """Whether it has moves or marks, and has never been won."""


class DailyResult(NamedTuple):
    win: Win
    on_time: bool


class Streaks(NamedTuple):
    current: int
    best: int


def streaks(days: Days, now: datetime) -> Streaks:
    """The current and the longest run of dates with a daily won. A run ends once a whole date is missed."""
    days = {day: offset for day, offset in days.items() if _has_come(day, offset, now)}
    if not days:
        return Streaks(0, 0)
    runs = streak_on_each_day(days)
    last = max(days)
    alive = _follows((last, days[last]), (now.date(), utc_offset(now)))
    return Streaks(runs[last] if alive else 0, max(runs.values()))


def streak_on_each_day(days: Days) -> dict[date, int]:
    runs = dict.fromkeys(days, 1)
    for earlier, later in pairwise(sorted(days.items())):
        if _follows(earlier, later):
            runs[later[0]] = runs[earlier[0]] + 1
    return runs


def utc_offset(now: datetime) -> int:
    offset = now.utcoffset()
    return int(offset.total_seconds()) if offset else 0


def _has_come(day: date, offset: int, now: datetime) -> bool:
    """Whether a date is not in the future, either here or where its daily was won."""
    time_there = now.astimezone(UTC) + timedelta(seconds=offset)
    return day <= max(now.date(), time_there.date())


def _follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
    # A player who flies east can lose a calendar date, so allow a gap of one day after such a journey.
    went_east = later[1] - earlier[1] >= JOURNEY
    return (later[0] - earlier[0]).days <= (2 if went_east else 1)


def median(times: Iterable[float]) -> float | None:
    # Importing `statistics` would slow every launch.
    ranked = sorted(times)
    return (ranked[len(ranked) // 2] + ranked[(len(ranked) - 1) // 2]) / 2 if ranked else None


class Tally(NamedTuple):
    won: int = 0
    at_par: int = 0


class Records(NamedTuple):
    """All of a player's results, for `maze stats` and the records screen."""

    wins: Mapping[tuple[Mode, Level | None], list[Win]]
    """The wins at each mode and level, oldest first. A board from a file or a code has no level."""
    results: Mapping[date, DailyResult]
    streaks: Streaks
    today: date
    opened: Mapping[date, OpenedDaily]

    @property
    def tallies(self) -> dict[tuple[Mode, Level | None], Tally]:
        return {kind: Tally(len(wins), sum(win.at_par for win in wins)) for kind, wins in self.wins.items()}

    @property
    def total(self) -> Tally:
        tallies = self.tallies.values()
        return Tally(sum(tally.won for tally in tallies), sum(tally.at_par for tally in tallies))

    @property
    def stars(self) -> int:
        return sum(win.stars for wins in self.wins.values() for win in wins)

    @property
    def days(self) -> set[date]:
        """The dates that count for a streak."""
        return {day for day, result in self.results.items() if result.on_time and day <= self.today}


class Standing(NamedTuple):
    """A summary of the player's progress that is quick to load, for choosing what to offer next."""

    today: date
    has_played: bool
    boards_won: int
    levels_won: frozenset[tuple[Mode, Level | None]]
    """Each mode and level that has a win. A board from a file or a code has no level."""
    lessons_finished: frozenset[int]
    daily_waits: bool
    """Whether today's daily is still to be won."""
    opened_today: OpenedDaily | None
    streaks: Streaks

    @property
    def modes_won(self) -> set[Mode]:
        return {mode for mode, _ in self.levels_won}

    def has_reached(self, mode: Mode, level: Level) -> bool:
        """Whether the player has won at this level, or at a harder one."""
        levels = list(Level)
        return any((mode, won) in self.levels_won for won in levels[levels.index(level) :])
