"""The line at the top of the game's screen, and the line of buttons at the bottom."""

from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget

from maze_tui.play.game import Game, Pen
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.grid import Edge
from maze_tui.rules.modes import MODES
from maze_tui.rules.pencil import Mark
from maze_tui.session.library import Destination
from maze_tui.tui import actions
from maze_tui.tui.actions import ActionInfo
from maze_tui.tui.widgets.text import ACCENT, MUTED, Text, apart, button_row, logo

Buttons = tuple[ActionInfo, ...]


class TitleBar(Widget):
    """Says what the board is, and what is going on."""

    game: var[Game | None] = var(None, init=False)
    settings = reactive(Settings())
    standing: reactive[Standing | None] = reactive(None)
    awaited: reactive[Destination | None] = reactive(None)

    # What it needs of the game. Unlike the game, these seldom change, so few moves cause a repaint.
    caption = reactive("")
    shows_streak = reactive(False)
    assisted = reactive(False)
    thinking = reactive(False)

    def watch_standing(self) -> None:
        if self.game:
            self.watch_game(self.game)

    def watch_game(self, game: Game) -> None:
        puzzle, board = game.state.puzzle, game.board
        if headed := board.lesson or board.practice:
            parts = [headed.heading]
        elif board.daily:
            day = board.daily.day
            year = f" {day.year}" if self.standing and self.standing.today.year != day.year else ""
            parts = ["daily", f"{day:%a} {day.day} {day:%b}{year}", puzzle.mode, game.record.level or ""]
        else:
            parts = [board.title, puzzle.mode, game.record.level or "", f"{puzzle.height}x{puzzle.width}"]
        self.caption = " · ".join(filter(None, parts))
        self.shows_streak = board.daily is not None and not game.state.won  # The win's card has it.
        self.assisted = game.record.assisted and not board.lesson
        self.thinking = game.advice.request is not None

    def render(self) -> Content:
        width, remarks = self.size.width, []
        if self.settings.coach:
            remarks.append("coach")
        if self.assisted:
            remarks.append("with help")
        if self.shows_streak and width > 60 and self.standing and self.standing.streaks.current:
            remarks.append(f"streak {self.standing.streaks.current}")
        left, right = Content.styled(self.caption, MUTED), Content.styled(" · ".join(remarks), MUTED)
        if self.awaited or self.thinking:
            right = Content.styled("dealing…" if self.awaited else "thinking…", ACCENT)
        with_logo = logo() + "  " + left
        return apart(with_logo if with_logo.cell_length + right.cell_length < width else left, right, width)


class ButtonBar(Text):
    """A line of buttons. Textual's `Footer` would scroll Help and Quit out of sight in a narrow terminal."""

    buttons: reactive[Buttons] = reactive(())
    spare: reactive[Buttons] = reactive(())
    """The buttons that are left out, in this order, until the rest fit."""

    def __init__(self, buttons: Buttons = (), spare: Buttons = ()) -> None:
        super().__init__()
        self.buttons, self.spare = buttons, spare

    def render(self) -> Content:
        shown, row = self.buttons, button_row(*self.buttons)
        for spare in self.spare:
            if row.cell_length <= self.size.width:
                break
            shown = tuple(button for button in shown if button.name != spare.name)
            row = button_row(*shown)
        return row


class ActionBar(ButtonBar):
    """The game's footer. Where its buttons are depends only on the mode, the pencil and the width."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    can_undo = var(False, init=False)

    def watch_game(self) -> None:
        self._rewrite()

    def watch_can_undo(self) -> None:
        self._rewrite()

    def watch_settings(self) -> None:
        self._rewrite()

    def _rewrite(self) -> None:
        if not self.game:
            return
        game, state, pen = self.game, self.game.state, self.game.hand.pen
        undo, redo = actions.UNDO.when(self.can_undo), actions.REDO.when(game.can_redo)
        ways_on = {Edge.leaving(state.position, way) for way in state.legal_moves}
        follow = actions.FOLLOW.when(not state.won and bool(ways_on & game.pencil.links))
        hint = actions.HINT.under(self.settings.keys).when(not state.won)
        # Both rows begin alike, and Done is as wide as Pencil, so picking the pencil up moves little.
        if game.board.practice:
            is_open = not game.can_go_on
            hint, give_up = hint.when(is_open or bool(game.overlay.wrong)), actions.GIVE_UP.when(is_open)
            onward, lesson = actions.NEXT.when(not is_open), actions.RULE_LESSON
            self.buttons = hint, give_up, onward, lesson, actions.HOME, actions.HELP, actions.QUIT
            self.spare = actions.QUIT, actions.HELP, lesson, give_up
        elif pen:
            draw, mark = _pen_buttons(pen)
            clear = actions.CLEAR.when(_has_had_marks(game))
            self.buttons = undo, redo, actions.PEN_END, follow, draw, mark, clear, hint, actions.HELP
            self.spare = hint, actions.HELP, clear, follow, redo, draw, undo
        else:
            pencil, new = actions.PENCIL.when(not state.won), actions.NEW
            restart = actions.RESTART.when(state.moves > 0)
            always = actions.HOME, actions.HELP, actions.QUIT
            self.buttons = undo, redo, pencil, follow, hint, restart, new, *always
            is_pencilled = MODES[state.puzzle.mode].visits_every_square
            least_used = (restart, new, follow) if is_pencilled else (follow, new, restart)
            self.spare = *least_used, redo, pencil, hint, undo


def _pen_buttons(pen: Pen) -> Buttons:
    draw, mark = actions.PEN_DOWN, actions.PEN_MARK
    return (
        draw.relabelled("Lift") if pen.lowered else draw,
        mark.relabelled("Links") if pen.mark is Mark.CROSS else mark,
    )


def _has_had_marks(game: Game) -> bool:
    """Whether there are marks to clear, or cleared ones to bring back."""
    return bool(game.pencil.edges) or any(step.pencil.edges for step in reversed(game.history.earlier))
