"""The move counter, with par, the clock and a gauge."""

from itertools import pairwise

from textual.content import Content
from textual.reactive import reactive

from maze_tui.messages.words import clock, count
from maze_tui.play.settings import Settings
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState
from maze_tui.tui.themes import PIPE_STOPS
from maze_tui.tui.widgets.game_view import NO_GAME
from maze_tui.tui.widgets.text import MUTED, Text, apart, lines


class MoveCounter(Text):
    """Shows `Moves: N`, and as many other figures as it has rows for."""

    state = reactive(NO_GAME.state)
    solution: reactive[Solution | None] = reactive(None)
    """`None` while par is being searched for."""
    best: reactive[int | None] = reactive(None)
    """The fewest moves that the player has won this board in."""
    seconds: reactive[int | None] = reactive(None)
    """The time, on a board that shows a clock."""
    settings = reactive(Settings())

    def __init__(self, state: GameState) -> None:
        super().__init__()
        self.state = state

    def render(self) -> Content:
        state, (width, height) = self.state, self.size
        moves = Content.styled(f"Moves: {state.moves}", "bold")
        goal = self._next_number() if state.puzzle.numbers else self._par()
        # After a win, the card gives the time and the best.
        time = "" if self.seconds is None or self.settings.hide_clock or state.won else clock(self.seconds)
        left = f"{count(len(state.remaining), state.puzzle.mode.info.noun)} left" if state.remaining else ""
        if height == 1:
            return apart(moves, Content.styled("  ".join(filter(None, (left, goal, time))), MUTED), width)

        best = f"Best: {self.best}" if self._par() and self.best and not state.won else ""
        figures = iter(filter(None, (goal, time, best)))
        upper, lower = next(figures, ""), next(figures, "")
        if len(left) + len(lower) >= width:
            left = f"{len(state.remaining)} left"
        top = apart(moves, Content.styled(upper, MUTED), width)
        bottom = apart(Content(left), Content(lower), width).stylize(MUTED)
        return lines([top, bottom] if height == 2 else [top, self._gauge(), bottom])

    def _next_number(self) -> str:
        return "" if self.state.won else f"Next: {self.state.last_number + 1}"

    def _par(self) -> str:
        if self.state.puzzle.mode.info.visits_every_square:
            return ""  # Every win is at par.
        if self.solution is None:
            return "Par: …"
        if self.solution.status is Status.UNSOLVABLE:
            return "Par: none"
        return f"Par: {self.solution.par or 'unknown'}"

    def _gauge(self) -> Content:
        """The moves made, as a share of par, in the colours of the trail."""
        width, moves = self.size.width, self.state.moves
        par = self.solution.par if self.solution else None
        if par and moves > par:
            return Content.styled("━" * width, "$text-error")
        filled = width * moves // par if par else 0
        bounds = [min(width * stop // PIPE_STOPS, filled) for stop in range(PIPE_STOPS + 1)]
        lengths = (end - start for start, end in pairwise(bounds))
        runs = (("━" * length, f"$board-pipe-{stop}") for stop, length in enumerate(lengths, 1) if length)
        return Content.assemble(*runs, ("─" * (width - filled), "$board-dot"))
