"""The card that says what a win has earned, and offers the next step."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Digits

from maze_tui.messages.events import score
from maze_tui.messages.words import clock, count
from maze_tui.play.game import Game
from maze_tui.play.next_step import next_step
from maze_tui.play.settings import Settings
from maze_tui.rules.records import MOST_STARS, Standing, Win
from maze_tui.tui.actions import BEST, NEXT, RESTART, SHARE
from maze_tui.tui.widgets.banner import LOG_ROWS
from maze_tui.tui.widgets.text import KEY, MUTED, Text, button_rows, lines

LARGE_CARD_ROWS = 9
"""The height of the heading, the large figure and the button together."""


class NextButton(Text):
    """Does what Enter does. Textual's `Button` would add 20 ms of stylesheet to every screen that opens."""

    async def on_click(self) -> None:
        await self.run_action(NEXT.name)


class WinCard(Widget):
    """Hidden until the game is won. With little `room` it has the class `-compact`."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    standing: var[Standing | None] = var(None, init=False)
    room = var(Size(1, 0), init=False)

    def compose(self) -> ComposeResult:
        yield Text(id="verdict")
        yield Digits()
        yield Text(id="unit")
        yield NextButton()
        yield Text(id="offers")

    def on_mount(self) -> None:
        for name in ("game", "settings", "standing", "room"):
            self.watch(self, name, self._rewrite, init=False)

    def _rewrite(self) -> None:
        game, standing, width = self.game, self.standing, max(self.room.width, 1)
        if not (game and standing and game.win):
            self.remove_class("-won")
            return
        win, (title, advice) = game.win, _verdict(game, game.win)
        time, rows = "" if win.seconds is None else clock(win.seconds), self.room.height - LOG_ROWS
        offers = [SHARE] if game.daily_result else []
        if not game.on_a_best_route:
            offers += RESTART, BEST
        footer = button_rows(width, *offers)
        compact = rows < LARGE_CARD_ROWS + len(footer)
        if advice and rows > LARGE_CARD_ROWS + len(footer) + 1:
            footer = [*Content.styled(advice, MUTED).wrap(width), *footer]

        stars = Content("  ").join([Content.styled("★", KEY)] * win.stars + ["·"] * (MOST_STARS - win.stars))
        heading = [stars + Content.styled(f"  {time}", MUTED)] if compact else [stars]
        if rows >= 5:
            heading.append(Content.styled(title, "bold"))
        if game.board.lesson:
            heading = [Content.styled("Lesson done", "bold")]
        self.query_one("#verdict", Text).update(lines(heading))
        self.query_one(Digits).update(str(game.state.moves))
        self.query_one("#unit", Text).update(f"moves, in {time}" if time else "moves")
        self.query_one(NextButton).update(f"Enter  {next_step(game, standing, self.settings.spec).label}")
        self.query_one("#offers", Text).update(lines(footer))
        self.query_one("#offers").display = bool(footer) and rows > 2
        self.set_class(compact, "-compact")
        self.add_class("-won")


def _verdict(game: Game, win: Win) -> tuple[str, str]:
    """A heading, and a remark: the record, the streak, or what stood between the win and the next star."""
    if win.assisted:
        title, remark = "Won with help", "Help limits a board to ★."
    elif win.stars == MOST_STARS:
        title, remark = "Perfect", ""
    elif win.at_par:
        title, remark = "At par", "★★★ is par with no change of mind."
    else:
        title, remark = "Won", "★★ is a win at par."
    daily = game.board.daily
    if game.board.lesson:
        remark = ""
    elif game.better_win:
        remark = f"Best: {score(game.better_win)}"
    elif daily and daily.streak:
        remark = f"Streak: {count(daily.streak, 'day')}"
    return title, remark
