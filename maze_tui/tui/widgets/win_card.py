"""The card that says what a win has earned, and offers the next step."""

from datetime import date, timedelta

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widgets import Digits

from maze_tui.messages.events import score
from maze_tui.messages.records import daily_kind, progress_remarks
from maze_tui.messages.words import clock, count, star_marks
from maze_tui.play.game import Game
from maze_tui.play.next_step import next_step
from maze_tui.progress.wins import MOST_STARS, Win
from maze_tui.tui.actions import BEST, NEXT, RESTART, SHARE
from maze_tui.tui.render.layout import Shapes
from maze_tui.tui.widgets.game_view import GameView
from maze_tui.tui.widgets.text import KEY, MUTED, Rows, Text, button_rows, lines

LOG_ROWS = 3
"""The rows that the card leaves for the log."""
FIGURE_AND_BUTTON_ROWS = 6
LARGE_CARD_ROWS = 9
"""The height of the heading, the large figure, its caption and the button together."""


class NextButton(Text):
    """Does what Enter does. Textual's `Button` would add 20 ms of stylesheet to every screen that opens."""

    async def on_click(self) -> None:
        await self.run_action(NEXT.name)


class WinCard(GameView):
    """Hidden until the game is won. With little `room`, or in plain lines, it has the class `-compact`.

    It leaves the moves and par to the counter above it. The remarks come last, since their number varies
    and the buttons must not move.
    """

    shapes = var(Shapes.QUARTER_BLOCKS, init=False)

    def compose(self) -> ComposeResult:
        yield Text(id="verdict")
        yield Digits()
        yield Rows(id="caption")
        yield NextButton()
        yield Rows(id="offers")
        yield Rows(id="remarks")

    watch_shapes = GameView.watch_game

    def rewrite(self, game: Game) -> None:
        standing, width = self.standing, max(self.room.width, 1)
        if not game.win:
            self.remove_class("-won")
            return
        win, rows = game.win, self.room.height - LOG_ROWS
        offers = [RESTART] if game.board.lesson else [SHARE, RESTART]
        if _has_par(game):
            offers.append(BEST.when(not game.on_a_best_route))
        footer = button_rows(width, *offers) if rows > 2 else []
        label = next_step(game, standing, self.settings.spec).label
        button = Content(f"Enter  {label}")
        if len(label) <= width - 2 < len(button):
            button = lines(["Enter", label])
        rows -= len(button.wrap(max(width - 2, 1))) - 1
        progress = progress_remarks(win, game.record, game.board.other_times, standing.today)
        # The large figure gives way to news of progress, which has a row of the log's too.
        further_rows = sum(len(Content(remark).wrap(width)) - 1 for remark in progress)
        # Large digits cannot be read once they are turned into ASCII.
        compact = rows < LARGE_CARD_ROWS + len(footer) + further_rows or self.shapes is Shapes.LINES

        figure, caption = _figure(game, win)
        heading = _heading(game, win, rows)
        remarks = progress + _remarks(game, win, standing.today)
        caption_rows = [Content(caption)] if _has_par(game) and not compact else []
        if caption_rows and not caption and progress and len(progress[0]) <= width:
            caption_rows = [Content.styled(remarks.pop(0), KEY)]
        if compact and caption:
            remarks.insert(0, f"{figure} {caption}")
        elif compact and figure:
            heading[0] += Content.styled(f"  {figure}", MUTED)
        # The log can lend a row, unless it is explaining a best route.
        lent = 0 if game.advice.overlay.best_route else 1
        used = len(heading) + len(caption_rows) + len(footer) + (1 if compact else FIGURE_AND_BUTTON_ROWS)
        remark_rows = _as_many_as_fit(remarks, width, rows + lent - used)

        self.query_one("#verdict", Text).update(lines(heading))
        self.query_one(Digits).update(figure)
        self.query_one(Digits).display = not compact
        self.query_one(NextButton).update(button)
        for selector, shown in (("#caption", caption_rows), ("#offers", footer), ("#remarks", remark_rows)):
            self.query_one(selector, Rows).rows = shown
        self.set_class(compact, "-compact")
        self.add_class("-won")


def _as_many_as_fit(remarks: list[str], width: int, height: int) -> list[Content]:
    rows: list[Content] = []
    for remark in remarks:
        wrapped = Content(remark).wrap(width)
        if len(rows) + len(wrapped) <= height:
            rows += wrapped
    return rows


def _figure(game: Game, win: Win) -> tuple[str, str]:
    """The large figure and its caption: the moves over par, or else the time. Either may be empty."""
    over = win.moves - game.board.par if win.moves and game.board.par else 0
    time = "" if win.seconds is None else clock(win.seconds)
    if over:
        return f"+{over}", f"over par, in {time}" if time else "over par"
    return time, ""


def _heading(game: Game, win: Win, rows: int) -> list[Content]:
    if game.board.lesson:
        return [Content.styled("Lesson done", "bold")]
    marks = (Content.styled(star, KEY if star == "★" else MUTED) for star in star_marks(win.stars))
    stars = Content("  ").join(marks)
    return [stars, Content.styled(_title(game, win), "bold")] if rows >= 5 else [stars]


def _title(game: Game, win: Win) -> str:
    if win.assisted:
        return "Won with help"
    if win.stars == MOST_STARS:
        return "Perfect"
    return "At par" if win.at_par and _has_par(game) else "Won"


def _has_par(game: Game) -> bool:
    return not game.state.puzzle.mode.info.visits_every_square


def _remarks(game: Game, win: Win, today: date) -> list[str]:
    """What else there is to say, the most important first."""
    if game.board.lesson:
        return []
    daily, best, remarks = game.board.daily, game.record.fewest_moves, []
    if daily and daily.day == today:
        remarks.append(f"Tomorrow: {daily_kind(today + timedelta(1))}")
    if game.better_win:
        remarks.append(f"Best: {score(game.better_win)}")
    elif best and best < game.state.moves:
        remarks.append(f"Best: {count(best, 'move')}")
    elif win.assisted:
        remarks.append("Help limits a board to ★.")
    elif not win.at_par:
        remarks.append("★★ is a win at par.")
    elif win.stars < MOST_STARS:
        remarks.append("★★★ takes no change of mind.")
    if daily and daily.streak:
        remarks.append(f"Streak: {count(daily.streak, 'day')}")
    return remarks
