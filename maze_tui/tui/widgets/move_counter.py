"""The move counter, with par or the clock."""

from textual.content import Content
from textual.timer import Timer

from maze_tui.messages.words import clock, count, required_noun
from maze_tui.rules.modes import MODES, Required
from maze_tui.tui.board.palette import PIPE_STOPS
from maze_tui.tui.widgets.game_view import TextView
from maze_tui.tui.widgets.text import MUTED, apart, lines


class MoveCounter(TextView):
    _ticker: Timer | None = None

    def redraw(self) -> None:
        ticking = self.game.board.daily is not None and self.game.stopwatch.last_input is not None
        if ticking and not self._ticker:
            self._ticker = self.set_interval(1, self.redraw)
        elif self._ticker and not ticking:
            self._ticker.stop()
            self._ticker = None
        super().redraw()

    def describe(self) -> Content:
        game, (width, height) = self.game, self.size
        # One run of text, so that a screen reader or a script finds it whole.
        moves = Content.styled(f"Moves: {game.state.moves}", "bold")
        time = clock(game.stopwatch.read(self.app.controller.clock())) if game.board.daily else ""
        par, left, best = self._par(), "", game.record.personal_best
        if remaining := len(game.state.remaining):
            left = f"{count(remaining, required_noun(game.state.puzzle))} left"
        first, *others = [
            figure
            for figure in (
                par,
                time,
                f"Best: {best}" if par and best and not (game.state.won and best == game.state.moves) else "",
            )
            if figure
        ] or [""]
        if height == 1:
            short = [f"{remaining} left" if remaining else "", par, time]
            return apart(moves, Content.styled("  ".join(filter(None, short)), MUTED), width)
        top = apart(moves, Content.styled(first, MUTED), width)
        bottom = apart(Content.styled(left, MUTED), Content.styled(others[0] if others else "", MUTED), width)
        return lines([top, self._gauge(), bottom] if height > 2 else [top, bottom])

    def _par(self) -> str:
        board = self.game.board
        if MODES[self.state.puzzle.mode].required is Required.EVERY_SQUARE:
            return ""  # Every win has it.
        if board.solution is None:
            return "Par: …"
        return f"Par: {board.par or ('none' if board.unwinnable else 'unknown')}"

    def _gauge(self) -> Content:
        """The moves made, as a share of par, in the colours of the pipe."""
        width, moves, par = self.size.width, self.state.moves, self.game.board.par
        filled = min(width, width * moves // par) if par else 0
        if par and moves > par:
            return Content.styled("━" * width, "$text-error")
        bounds = [min(width * stop // PIPE_STOPS, filled) for stop in range(PIPE_STOPS + 1)]
        runs = (
            ("━" * (bounds[stop] - bounds[stop - 1]), f"$board-pipe-{stop}") for stop in range(1, len(bounds))
        )
        return Content.assemble(*runs, ("─" * (width - filled), "$board-dot"))
