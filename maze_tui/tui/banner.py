"""The goal, until there is a result to announce in its place."""

from textual.content import Content
from textual.reactive import reactive

from maze_tui import messages
from maze_tui.settings import KEY_SETS
from maze_tui.tui.buttons import BEST, MENU, NEW, RESTART, SHARE, UNDO, Shortcut, button_row
from maze_tui.tui.view import TextView


class Banner(TextView):
    COMPONENT_CLASSES = {"text--key"}

    keys = reactive("lrud")

    def on_mount(self) -> None:
        self.follow()

    def follow(self) -> None:
        state, notes = self.state, self.notes
        self.set_class(state.won, "-won")
        self.set_class(state.lost or notes.unwinnable or notes.cut_off is not None, "-stuck")
        super().follow()

    def describe(self) -> Content:
        state, notes = self.state, self.notes
        if state.won:
            result = messages.against_par(state.moves, notes.par)
            if notes.streak:
                result += f"\nStreak: {messages.count(notes.streak, 'day')}"
            onward = (SHARE, NEW) if notes.daily else (NEW,)
            if state.moves == notes.par:
                return self._result("★ You win at par! ★", result, *onward, MENU)
            return self._result("You win!", result, RESTART, BEST, *onward)
        if notes.unwinnable:
            return self._result("No way through", messages.UNWINNABLE, NEW)
        if state.lost:
            return self._result("You lose", "No legal move is left.", UNDO, RESTART)
        if notes.cut_off:
            lost = (
                "The exit"
                if notes.cut_off == state.puzzle.exit
                else f"A {messages.required_noun(state.puzzle)}"
            )
            return self._result("Dead end", f"{lost} is cut off.", UNDO, RESTART)
        return Content.assemble(
            messages.GOALS[state.puzzle.mode],
            "\nMove: arrows, ",
            (" ".join(KEY_SETS[self.keys]), ".text--key"),
            " or click.",
        )

    def _result(self, title: str, detail: str, *next_steps: Shortcut) -> Content:
        return Content("\n").join([Content.styled(title, "bold"), detail, button_row(*next_steps)])
