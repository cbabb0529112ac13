"""What is known about one board over all visits. Two records merge into one that is no worse than either."""

from typing import NamedTuple, TypeVar

from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import MAX_SIDE

MOST_STARS = 3
LONGEST_TIME = 10**9

Number = TypeVar("Number", int, float)


class Win(NamedTuple):
    """What was earned. A value that was never stored, or is damaged, is `None`."""

    stars: int
    moves: int | None
    seconds: float | None
    assisted: bool

    @property
    def at_par(self) -> bool:
        return self.stars >= 2

    @classmethod
    def from_columns(cls, stars: object, moves: object, seconds: object, assisted: object) -> "Win | None":
        if stars is None:
            return None
        return cls(
            stars if isinstance(stars, int) and 1 <= stars <= MOST_STARS else 1,
            moves if isinstance(moves, int) and 0 < moves < MAX_SIDE**2 else None,
            valid_seconds(seconds),
            bool(assisted),
        )

    def merged(self, other: "Win") -> "Win":
        assisted = self.assisted and other.assisted
        # A replay with help does not improve the time of a win without it.
        times = [win.seconds for win in (self, other) if win.assisted == assisted]
        return Win(max(self.stars, other.stars), _least([self.moves, other.moves]), _least(times), assisted)


class BoardRecord(NamedTuple):
    level: Level | None = None
    assisted: bool = False
    taken_back: bool = False
    """Whether a move was ever taken back."""
    unwinnable: bool = False
    win: Win | None = None

    @property
    def personal_best(self) -> int | None:
        return self.win.moves if self.win else None

    def allowing(self, win: Win) -> Win:
        """The most that this win can earn after what has happened on the board."""
        most = 1 if self.assisted else 2 if self.taken_back else MOST_STARS
        return win._replace(stars=min(win.stars, most), assisted=win.assisted or self.assisted)

    def merged(self, news: "BoardRecord") -> "BoardRecord":
        """`news.win` is a new win, made after all that this record holds."""
        win = self.win
        if news.win:
            earned = self.allowing(news.win)
            win = win.merged(earned) if win else earned
        return BoardRecord(
            self.level or news.level,
            self.assisted or news.assisted,
            self.taken_back or news.taken_back,
            self.unwinnable or news.unwinnable,
            win,
        )


def valid_level(stored: object) -> Level | None:
    return next((level for level in Level if level == stored), None)


def valid_seconds(stored: object) -> float | None:
    return stored if isinstance(stored, int | float) and 0 <= stored < LONGEST_TIME else None


def _least(values: list[Number | None]) -> Number | None:
    return min((value for value in values if value is not None), default=None)
