"""The move counter, with par or the clock. It changes at every key, so it uses the Line API."""

from itertools import pairwise

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer

from maze_tui.messages.words import clock, count, required_noun
from maze_tui.rules.modes import MODES, Required
from maze_tui.tui.board.palette import PIPE_STOPS
from maze_tui.tui.widgets.game_view import GameView

Row = list[tuple[str, str]]
"""Runs of text, each with the name of its component class."""

_STOPS = [f"pipe-{stop}" for stop in range(1, PIPE_STOPS + 1)]


class MoveCounter(GameView):
    COMPONENT_CLASSES = {f"counter--{name}" for name in ("moves", "figure", "track", "over", *_STOPS)}

    _ticker: Timer | None = None
    _rows: list[Row] = []

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        ticking = self.game.board.daily is not None and self.game.stopwatch.last_input is not None
        if ticking and not self._ticker:
            self._ticker = self.set_interval(1, self.redraw)
        elif self._ticker and not ticking:
            self._ticker.stop()
            self._ticker = None
        before, self._rows = self._rows, self._describe()
        changed = [y for y, row in enumerate(self._rows) if [row] != before[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        if len(self._rows) != self.size.height:
            self._rows = self._describe()  # The first paint comes before the first resize.
        row = self._rows[y] if y < len(self._rows) else []
        runs = (
            Segment(text, self.get_visual_style(f"counter--{name}").rich_style) for text, name in row if text
        )
        return Strip(runs).adjust_cell_length(self.size.width)

    def _describe(self) -> list[Row]:
        game, (width, height) = self.game, self.size
        state, best, par = game.state, game.record.personal_best, self._par()
        time = clock(game.stopwatch.read(self.app.controller.clock())) if game.board.daily else ""
        if not par or (state.won and best == state.moves):
            best = None
        first, second, *_ = [*filter(None, (par, time, f"Best: {best}" if best else "")), "", ""]
        remaining = len(state.remaining)
        left = f"{count(remaining, required_noun(state.puzzle))} left" if remaining else ""

        def apart(text: str, name: str, figure: str) -> Row:
            return [(text, name), (f" {figure}".rjust(width - len(text)), "figure")]

        moves = f"Moves: {state.moves}"
        if height <= 1:
            return [apart(moves, "moves", "  ".join(filter(None, (left, par, time))))]
        if len(left) + len(second) >= width:
            left = f"{remaining} left"
        top, bottom = apart(moves, "moves", first), apart(left, "figure", second)
        return [top, self._gauge(), bottom] if height > 2 else [top, bottom]

    def _par(self) -> str:
        board = self.game.board
        if MODES[self.state.puzzle.mode].required is Required.EVERY_SQUARE:
            return ""  # Every win has it.
        if board.solution is None:
            return "Par: …"
        return f"Par: {board.par or ('none' if board.unwinnable else 'unknown')}"

    def _gauge(self) -> Row:
        """The moves made, as a share of par, in the colours of the pipe."""
        width, moves, par = self.size.width, self.state.moves, self.game.board.par
        if par and moves > par:
            return [("━" * width, "over")]
        filled = width * moves // par if par else 0
        bounds = [min(width * stop // PIPE_STOPS, filled) for stop in range(PIPE_STOPS + 1)]
        runs = (
            ("━" * (end - start), name) for (start, end), name in zip(pairwise(bounds), _STOPS, strict=True)
        )
        return [*runs, ("─" * (width - filled), "track")]
