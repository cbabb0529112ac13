"""Wins and their stars, and all that is remembered about one board."""

from datetime import datetime

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.frozen import Frozen
from maze_tui.rules.grid import shared_length
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.state import GameState

STARS_AT_PAR, MOST_STARS = 2, 3

Kind = tuple[Mode, Level | None]
"""A mode and a level. A board from a file or a code has no level."""


class Win(Frozen):
    """One route that won a board. What was never stored is `None`."""

    route: str | None = None
    moves: int | None = None
    seconds: float | None = None
    """The reading of the board's clock."""
    won_at: datetime | None = None
    stars: int = 1
    cap: int = MOST_STARS
    """The stars that it gets if it is at par. Par may be found after the win."""
    assisted: bool = False
    rules: frozenset[Rule] = frozenset()

    @property
    def at_par(self) -> bool:
        return self.stars >= STARS_AT_PAR


class BoardRecord(Frozen):
    """What has happened on one board, over all its games. Nothing in it is ever taken back."""

    level: Level | None = None
    assisted: bool = False
    rules: frozenset[Rule] = frozenset()
    changed_mind: bool = False
    unwinnable: bool = False
    wins: tuple[Win, ...] = ()
    """Oldest first."""

    @property
    def best(self) -> Win | None:
        """The board's *record*: the earliest of its wins with the most stars."""
        return max(self.wins, key=lambda win: win.stars, default=None)

    @property
    def fewest_moves(self) -> int | None:
        return min((win.moves for win in self.wins if win.moves), default=None)

    def win_by(self, route: str | None) -> Win | None:
        """The win by this route. One whose route was never stored stands for every route of its length."""
        same = (win for win in self.wins if win.route == route)
        as_long = (win for win in self.wins if route and win.route is None and win.moves == len(route))
        return next(same, None) or next(as_long, None)

    def with_win(self, win: Win) -> "BoardRecord":
        """The record with a new win, capped by all that came before it. The same route again adds none."""
        if self.win_by(win.route):
            return self
        had_a_second_try = self.changed_mind or (self.best and self.best.stars < MOST_STARS)
        cap = min(win.cap, 1 if self.assisted else STARS_AT_PAR if had_a_second_try else MOST_STARS)
        assisted, rules = win.assisted or self.assisted, win.rules | self.rules
        win = win.replace(stars=min(win.stars, cap), cap=cap, assisted=assisted, rules=rules)
        return self.replace(wins=(*self.wins, win))

    def with_par(self, par: int | None) -> "BoardRecord":
        """The record with each win at par raised to its cap."""
        wins = (win.replace(stars=win.cap) if par and win.moves == par else win for win in self.wins)
        return self.replace(wins=tuple(wins))

    def joined(self, later: "BoardRecord") -> "BoardRecord":
        """Both records as one. A win that only `later` has is capped by what this one knows."""
        record = self
        for win in later.wins:
            record = record.with_win(win)
        return BoardRecord(
            self.level or later.level,
            self.assisted or later.assisted,
            self.rules | later.rules,
            self.changed_mind or later.changed_mind,
            self.unwinnable or later.unwinnable,
            record.wins,
        )


def is_change_of_mind(before: GameState, after: GameState) -> bool:
    """Whether a move discarded two or more undone moves, which redo could have brought back.

    Undone moves that lead to the exit do not count: the player has already won with them.
    """
    if len(before.undone) < 2 or before.undone[-1] == before.puzzle.exit:
        return False
    old, new = before.path + before.undone, after.path + after.undone
    return len(old) - shared_length(old, new) >= 2
