"""The goal, until there is a result to announce in its place."""

from textual.content import Content
from textual.reactive import reactive

from maze_tui.messages import events, words
from maze_tui.play.game import Game
from maze_tui.rules.modes import MODES
from maze_tui.settings import KEY_SETS
from maze_tui.tui.widgets.buttons import BEST, MENU, NEW, RESTART, SHARE, UNDO, Shortcut, button_rows
from maze_tui.tui.widgets.game_view import TextView


class Banner(TextView):
    COMPONENT_CLASSES = {"text--key"}

    keys = reactive("lrud")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.set_classes(self._mood)

    def redraw(self) -> None:
        if not self.has_class(self._mood):
            self.set_classes(self._mood)
        super().redraw()

    @property
    def _mood(self) -> str:
        state, notes = self.state, self.notes
        stuck = state.lost or notes.unwinnable or notes.cut_off is not None
        # In a short panel the goal makes way for the log, once that has something to say.
        return "-won" if state.won else "-stuck" if stuck else "-read" if notes.log else "-goal"

    def describe(self) -> Content:
        state, notes = self.state, self.notes
        if state.won:
            return self._win()
        if notes.unwinnable:
            return self._result("No way through", events.UNWINNABLE, NEW)
        if state.lost:
            return self._result("You lose", "No legal move is left.", UNDO, RESTART)
        if notes.cut_off:
            lost = (
                "The exit" if notes.cut_off == state.puzzle.exit else f"A {words.required_noun(state.puzzle)}"
            )
            return self._result("Dead end", f"{lost} is cut off.", UNDO, RESTART)
        letters = " ".join(KEY_SETS[self.keys])
        return Content.assemble(
            MODES[state.puzzle.mode].goal, "\nMove: arrows, ", (letters, ".text--key"), " or click."
        )

    def _win(self) -> Content:
        moves, notes = self.state.moves, self.notes
        streak = f"\nStreak: {words.count(notes.streak, 'day')}" if notes.streak else ""
        onward = (SHARE, NEW) if notes.daily else (NEW,)
        if moves == notes.par:
            return self._result("★ You win at par! ★", words.count(moves, "move") + streak, *onward, MENU)
        return self._result("You win!", events.against_par(moves, notes.par) + streak, RESTART, BEST, *onward)

    def _result(self, title: str, detail: str, *next_steps: Shortcut) -> Content:
        heading, (width, height) = Content.styled(title, "bold"), self.size
        if height == 1:
            return heading + "  " + button_rows(width - len(title) - 2, *next_steps)[0]
        return Content("\n").join([heading, detail, *button_rows(width, *next_steps)])
