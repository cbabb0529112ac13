"""The goal, until there is a result to announce in its place."""

from textual.content import Content

from maze_tui.messages import events, words
from maze_tui.rules.modes import MODES
from maze_tui.settings import KEY_SETS
from maze_tui.tui.actions import BEST, MENU, NEW, RESTART, SHARE, UNDO, ActionInfo
from maze_tui.tui.widgets.buttons import button_rows
from maze_tui.tui.widgets.game_view import TextView


class Banner(TextView):
    COMPONENT_CLASSES = {"text--key"}

    def redraw(self) -> None:
        if not self.has_class(self._mood):
            self.set_classes(self._mood)
        super().redraw()

    @property
    def _mood(self) -> str:
        state, game = self.state, self.game
        stuck = state.lost or game.board.unwinnable or game.cut_off is not None
        # In a short panel the goal makes way for the log, once that has something to say.
        return "-won" if state.won else "-stuck" if stuck else "-read" if game.log.lines else "-goal"

    def describe(self) -> Content:
        state, game = self.state, self.game
        if state.won:
            return self._win()
        if game.board.unwinnable:
            return self._result("No way through", events.UNWINNABLE, NEW)
        if state.lost:
            return self._result("You lose", "No legal move is left.", UNDO, RESTART)
        if game.cut_off:
            lost = (
                "The exit" if game.cut_off == state.puzzle.exit else f"A {words.required_noun(state.puzzle)}"
            )
            return self._result("Dead end", f"{lost} is cut off.", UNDO, RESTART)
        letters = " ".join(KEY_SETS[self.app.settings.keys])
        return Content.assemble(
            MODES[state.puzzle.mode].goal, "\nMove: arrows, ", (letters, ".text--key"), " or click."
        )

    def _win(self) -> Content:
        moves, game = self.state.moves, self.game
        daily = game.board.daily
        streak = f"\nStreak: {words.count(daily.streak, 'day')}" if daily and daily.streak else ""
        onward = (SHARE, NEW) if game.board.daily else (NEW,)
        if game.won_at_par:
            return self._result("★ You win at par! ★", words.count(moves, "move") + streak, *onward, MENU)
        return self._result(
            "You win!",
            events.against_par(moves, game.board.par, game.record.assisted) + streak,
            RESTART,
            BEST,
            *onward,
        )

    def _result(self, title: str, detail: str, *next_steps: ActionInfo) -> Content:
        heading, (width, height) = Content.styled(title, "bold"), self.size
        if height == 1:
            return heading + "  " + button_rows(width - len(title) - 2, *next_steps)[0]
        return Content("\n").join([heading, detail, *button_rows(width, *next_steps)])
