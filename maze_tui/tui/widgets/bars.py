"""The bars round the board: the title, the footer, and the pencil's buttons."""

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive, var

from maze_tui.play.game import Game
from maze_tui.rules.grid import Edge
from maze_tui.rules.pencil import Mark
from maze_tui.session.library import Destination
from maze_tui.tui import actions
from maze_tui.tui.actions import CLEAR, FOLLOW, GUESS, KEEP, PEN_DOWN, PEN_END, PEN_MARK, ActionInfo
from maze_tui.tui.widgets.game_view import GameView
from maze_tui.tui.widgets.text import ACCENT, MUTED, Rows, Text, apart, button_row, button_rows, logo

Buttons = tuple[ActionInfo, ...]
ROOMY = 12
"""With fewer rows than this for the log, the pencil's buttons show only while they are in use."""


class TitleBar(GameView):
    """Says what the board is, and what is going on."""

    awaited: reactive[Destination | None] = reactive(None)

    caption = reactive("")
    remarks = reactive("")
    thinking = reactive(False)

    def rewrite(self, game: Game) -> None:
        puzzle, board = game.state.puzzle, game.board
        if headed := board.lesson or board.practice:
            parts = [headed.heading]
        elif board.daily:
            day = board.daily.day
            year = f" {day.year}" if self.standing.today.year != day.year else ""
            parts = ["daily", f"{day:%a} {day.day} {day:%b}{year}", puzzle.mode, game.record.level or ""]
        else:
            parts = [board.title, puzzle.mode, game.record.level or "", f"{puzzle.height}x{puzzle.width}"]
        self.caption = " · ".join(filter(None, parts))
        streak = self.standing.streaks.current if board.daily else 0
        remarks = {
            "coach": self.settings.coach,
            "with help": game.record.assisted and not board.lesson,
            f"streak {streak}": streak and not game.state.won,  # After a win, the card has it.
        }
        self.remarks = " · ".join(remark for remark, is_true in remarks.items() if is_true)
        self.thinking = game.advice.request is not None

    def render(self) -> Content:
        width, left, right = self.size.width, logo(self.caption), Content.styled(self.remarks, MUTED)
        if self.awaited or self.thinking:
            right = Content.styled("dealing…" if self.awaited else "thinking…", ACCENT)
        if left.cell_length + right.cell_length >= width:
            left = Content.styled(self.caption, MUTED)
        return apart(left, right, width)


class ButtonBar(Text):
    """A footer. Unlike Textual's, it keeps the way out, Help and Quit at its right end, at any width.

    They are in the same place on every screen, so a second click on one never lands on Quit or New.
    """

    buttons: reactive[Buttons] = reactive(())
    spare: reactive[Buttons] = reactive(())
    """The buttons that are left out, in this order, until the rest fit."""

    def __init__(self, *buttons: ActionInfo, way_out: ActionInfo = actions.BACK) -> None:
        super().__init__()
        self.buttons, self.spare = buttons, buttons[::-1]
        self._right_end = button_row(way_out, actions.HELP, actions.QUIT)

    def render(self) -> Content:
        shown, width = self.buttons, self.size.width
        for spare in self.spare:
            if button_row(*shown).cell_length + 2 + self._right_end.cell_length > width:
                shown = tuple(button for button in shown if button.name != spare.name)
        return apart(button_row(*shown), self._right_end, width)


class ActionBar(ButtonBar, GameView):
    """The game's footer. Where its buttons are depends only on the mode and the width."""

    can_undo = var(False, init=False)

    def __init__(self) -> None:
        super().__init__(way_out=actions.HOME)

    watch_can_undo = GameView.watch_game

    def rewrite(self, game: Game) -> None:
        state, hint = game.state, actions.HINT.under(self.settings.keys)
        if game.board.practice:
            is_open = not game.can_go_on
            hint, give_up = hint.when(is_open or bool(game.overlay.wrong)), actions.GIVE_UP.when(is_open)
            onward, lesson = actions.NEXT.when(not is_open), actions.RULE_LESSON
            self.buttons, self.spare = (hint, give_up, onward, lesson), (lesson, give_up, hint)
        else:
            undo, redo = actions.UNDO.when(self.can_undo), actions.REDO.when(game.can_redo)
            # Putting it away is another action, so that the second half of a double-click is dropped.
            toggle = actions.PENCIL.replace(name=PEN_END.name) if game.hand.pen else actions.PENCIL
            pencil = [toggle.when(not state.won)] if state.puzzle.mode.info.visits_every_square else []
            hint, restart = hint.when(not state.won), actions.RESTART.when(state.moves > 0)
            self.buttons = undo, redo, *pencil, hint, restart, actions.NEW
            self.spare = restart, actions.NEW, redo, *pencil, hint


class PencilBar(Rows, GameView):
    """The pencil's own buttons, at the foot of the panel. It grows upwards, so that no button moves."""

    def rewrite(self, game: Game) -> None:
        self.rows = pencil_rows(game, self.room)


def pencil_rows(game: Game, room: Size) -> list[Content]:
    state, pen, is_roomy = game.state, game.hand.pen, room.height >= ROOMY
    has_pencil_button = state.puzzle.mode.info.visits_every_square
    if state.won or not (pen or game.is_guessing or (is_roomy and has_pencil_button)):
        return []
    rows = [Content()] if is_roomy else []
    if pen:
        draw = PEN_DOWN.relabelled("Lift") if pen.lowered else PEN_DOWN
        mark = PEN_MARK.relabelled("Links") if pen.mark is Mark.CROSS else PEN_MARK
        title = "Drag to draw links" if pen.mark is Mark.LINK else "Drag to cross out"
        rows += [Content.styled(title, "bold")] if is_roomy else []
        rows += button_rows(room.width, draw, mark, *([] if has_pencil_button else [PEN_END]))
    if not game.board.practice:
        ways_on = {Edge.leaving(state.position, way) for way in state.legal_moves}
        follow, clear = FOLLOW.when(bool(ways_on & game.pencil.links)), CLEAR.when(bool(game.pencil.edges))
        guess = (GUESS.relabelled("Drop"), KEEP) if game.is_guessing else (GUESS,)
        rows += button_row(follow, clear), button_row(*guess)
    return rows
