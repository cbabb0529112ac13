"""What a win has earned, and the way on."""

from textual.content import Content
from textual.renderables.digits import DIGITS, DIGITS3X3_BOLD

from maze_tui.messages.words import clock, count
from maze_tui.play.game import Game
from maze_tui.rules.records import MOST_STARS
from maze_tui.tui.actions import BEST, NEXT, RESTART, SHARE
from maze_tui.tui.widgets.buttons import button_rows, clickable
from maze_tui.tui.widgets.text import KEY, MUTED, centred

BUTTON = "bold $board-on-exit on $board-exit"


def win_cards(game: Game, next_step: str, width: int) -> list[list[Content]]:
    """The same card for panels of several heights, the fullest first."""
    win, blank = game.shown_win, Content()

    def middle(text: str, style: str = "") -> list[Content]:
        return [centred(row, width) for row in Content.styled(text, style).wrap(width)]

    earned, unearned = ["★"] * win.stars, ["·"] * (MOST_STARS - win.stars)
    stars = Content("  ").join([*(Content.styled(star, KEY) for star in earned), *unearned])
    title, advice = _verdict(game)
    heading = [centred(stars, width), *middle(title, "bold")]
    time = clock(win.seconds or 0)
    large = [*(centred(row, width) for row in _large(game.state.moves)), *middle(f"moves, in {time}", MUTED)]
    if game.board.lesson:
        heading = middle("Lesson done", "bold")
        large = middle(f"{count(game.state.moves, 'move')}, in {time}", MUTED)
    label = f"Enter  {next_step}" if len(next_step) + 7 <= width else f"Enter {next_step}"
    button = clickable(centred(Content(label), width).stylize(BUTTON), NEXT.name)
    edges = [clickable(Content.styled(half * width, "$board-exit"), NEXT.name) for half in "▄▀"]
    offers = [SHARE] if game.daily_result else []
    if not game.on_a_best_route:
        offers += RESTART, BEST
    others = [centred(row, width) for row in button_rows(width, *offers)] if offers else []
    one_line = centred(stars + Content.styled(f"  {time}", MUTED), width)
    return [
        [*heading, blank, *large, edges[0], button, edges[1], *middle(advice, MUTED), *others],
        [*heading, *large, edges[0], button, edges[1], *others],
        [one_line, *middle(title, "bold"), blank, button, *others],
        [one_line, button, *others[:1]],
        [one_line, button],
    ]


def _verdict(game: Game) -> tuple[str, str]:
    """A heading, and what stood between the win and the next star."""
    record, daily = game.record, game.board.daily
    streak = f"Streak: {count(daily.streak, 'day')}" if daily and daily.streak else ""
    if game.won_at_par:
        perfect = game.shown_win.stars == MOST_STARS
        return ("Perfect", streak) if perfect else ("At par", streak or "★★★ is par with no move taken back.")
    title = "Won with help" if (record.win or game.earned).assisted else "Won"
    return title, streak or ("Help limits a board to ★." if record.assisted else "★★ is a win at par.")


def _large(number: int) -> list[Content]:
    """Three rows of Textual's own figures."""
    starts = [3 * DIGITS.index(digit) for digit in str(number)]
    rows = ("".join(DIGITS3X3_BOLD[start + row].ljust(3) for start in starts) for row in range(3))
    return [Content.styled(row, "bold $text-success") for row in rows]
