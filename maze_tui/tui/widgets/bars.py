"""The line at the top of the game's screen, and the line of buttons at the bottom."""

from dataclasses import replace

from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget

from maze_tui.play.game import Game
from maze_tui.play.settings import Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.grid import Edge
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

    def watch_game(self, game: Game) -> None:
        puzzle, board = game.state.puzzle, game.board
        if board.lesson:
            parts = [board.lesson.heading]
        elif board.daily:
            day = board.daily.day
            parts = ["daily", f"{day:%a} {day.day} {day:%b}", puzzle.mode, game.record.level or ""]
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
            remarks.append("assisted")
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
            shown = tuple(button for button in shown if button != spare)
            row = button_row(*shown)
        return row


class ActionBar(ButtonBar):
    """The game's footer: the actions that are of most use just now."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)

    def watch_settings(self) -> None:
        if self.game:
            self.watch_game(self.game)

    def watch_game(self, game: Game) -> None:
        hint, state = actions.HINT.under(self.settings.keys), game.state
        redo = [actions.REDO] if game.can_redo else []
        link_leads_on = any(
            Edge.leaving(state.position, way) in game.pencil.links for way in state.legal_moves
        )
        follow = [actions.FOLLOW] if link_leads_on else []
        undo, restart, new = actions.UNDO, actions.RESTART, actions.NEW
        always = actions.HOME, actions.HELP, actions.QUIT
        if game.hand.pen:
            draw = replace(actions.PEN_DOWN, label="Lift" if game.hand.pen.lowered else "Draw")
            other = replace(
                actions.PEN_MARK, label="Links" if game.hand.pen.mark is Mark.CROSS else "Crosses"
            )
            self.buttons = (
                draw,
                other,
                undo,
                *redo,
                *follow,
                actions.CLEAR,
                hint,
                actions.PEN_END,
                actions.HELP,
            )
            self.spare = hint, actions.HELP, actions.CLEAR, *follow, draw, undo
        elif state.won:
            self.buttons, self.spare = (undo, *redo, restart, new, *always), (restart, undo, new)
        else:
            self.buttons = undo, *redo, restart, actions.PENCIL, *follow, hint, new, *always
            self.spare = new, restart, *follow, actions.PENCIL, hint, undo
