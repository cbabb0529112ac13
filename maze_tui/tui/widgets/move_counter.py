"""The move counter."""

from textual.content import Content

from maze_tui.messages import words
from maze_tui.tui.widgets.game_view import TextView


class MoveCounter(TextView):
    COMPONENT_CLASSES = {"counter--within", "counter--over", "counter--track"}

    def describe(self) -> Content:
        state, game = self.state, self.game
        board = game.board
        moves = Content.styled(f"Moves: {state.moves}", "bold")
        par = f"Par: {board.par or ('none' if board.unwinnable else 'unknown' if board.solution else '…')}"
        best = f"Best: {game.record.personal_best}" if game.record.personal_best else ""
        left = f"{len(state.remaining)}" if state.puzzle.required else ""
        if self.size.height == 1:
            return self._apart(moves + (left and f"  Left: {left}"), f"{par}  {best}".rstrip())
        left = left and f"{words.required_noun(state.puzzle).title()}s left: {left}"
        if len(f"{moves} {par}  {best}") <= self.size.width:
            par, best = f"{par}  {best}".rstrip(), ""
        elif len(f"{left}  {best}") > self.size.width:
            left = f"Left: {len(state.remaining)}"
        return Content("\n").join([self._apart(moves, par), self._gauge(), self._apart(Content(left), best)])

    def _apart(self, left: Content, right: str) -> Content:
        return left + f" {right}".rjust(self.size.width - left.cell_length)

    def _gauge(self) -> Content:
        """The moves made, as a share of par."""
        width, moves, par = self.size.width, self.state.moves, self.game.board.par
        filled = min(width, width * moves // par) if par else 0
        tone = ".counter--over" if par and moves > par else ".counter--within"
        return Content.assemble(("━" * filled, tone), ("─" * (width - filled), ".counter--track"))
