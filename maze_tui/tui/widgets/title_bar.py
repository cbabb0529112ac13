"""The line at the top: what the board is, and what is going on."""

from textual.content import Content

from maze_tui.play.game import Game
from maze_tui.tui.layout import SMALLEST_TERMINAL
from maze_tui.tui.widgets.game_view import TextView
from maze_tui.tui.widgets.text import ACCENT, MUTED, apart, logo


def caption(game: Game) -> str:
    puzzle, board = game.state.puzzle, game.board
    if board.lesson:
        return board.lesson.heading
    if daily := board.daily:
        parts = ["daily", f"{daily.day:%a} {daily.day.day} {daily.day:%b}", puzzle.mode, game.record.level]
    else:
        parts = [board.title, puzzle.mode, game.record.level, f"{puzzle.height}x{puzzle.width}"]
    return " · ".join(part for part in parts if part)


class TitleBar(TextView):
    def describe(self) -> Content:
        game, app, width = self.game, self.app, self.size.width
        if app.game_screen.too_small:
            return Content("Too small: Maze needs {}x{}.".format(*SMALLEST_TERMINAL))
        streak = app.controller.standing.streaks.current if game.board.daily and width > 60 else 0
        remarks = {"coach": app.settings.coach, "assisted": game.record.assisted, f"streak {streak}": streak}
        right = Content.styled(" · ".join(remark for remark, holds in remarks.items() if holds), MUTED)
        if app.dealing or game.advice.request:
            right = Content.styled("dealing…" if app.dealing else "thinking…", ACCENT)
        left = Content.styled(caption(game), MUTED)
        if left.cell_length + right.cell_length + 7 <= width:
            left = logo() + "  " + left
        return apart(left, right, width)
