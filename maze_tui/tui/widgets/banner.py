"""The text above the log that says what matters most just now: how to play, or a way out of a dead end."""

from functools import lru_cache

from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from maze_tui.messages import events
from maze_tui.play.game import Game, Pen
from maze_tui.play.log import Tone
from maze_tui.play.settings import KEY_SETS, Settings
from maze_tui.rules.modes import MODES
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.records import Standing
from maze_tui.tui.actions import NEW, RESTART, SHARE, UNDO, ActionInfo
from maze_tui.tui.widgets.text import KEY, MUTED, Text, button_rows, legend, lines

LOG_ROWS = 3
"""The rows that are left for the log when it has something new to say."""

Versions = list[list[Content]]
"""The rows of one text in several lengths, the fullest first. The last is shown whatever the room."""


class Banner(Text):
    """Shows the fullest version of its text that fits the `room`, and hides when it has none."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    standing: var[Standing | None] = var(None, init=False)
    room = var(Size(1, 0), init=False)
    rows: var[list[Content]] = var(list, init=False)

    def on_mount(self) -> None:
        for name in ("game", "settings", "standing", "room"):
            self.watch(self, name, self._rewrite, init=False)

    def _rewrite(self) -> None:
        if not self.game:
            return
        height = self.room.height - (LOG_ROWS if self.game.log.lines else 0)
        versions = self._versions(self.game, max(self.room.width, 1))
        self.rows = next((rows for rows in versions if len(rows) <= height), versions[-1])

    def watch_rows(self, rows: list[Content]) -> None:
        self.display = bool(rows)
        self.update(lines(rows))

    def _versions(self, game: Game, width: int) -> Versions:
        log, puzzle = game.log, game.state.puzzle
        has_advice = any(line.tone is Tone.ADVICE for line in log.lines)
        has_note = any(line.tone is Tone.NOTE for line in log.lines)
        if game.state.won or has_advice or has_note:
            return [[]]
        if game.pen:
            return _about_the_pen(game.pen, width)
        if game.board.unwinnable:
            return _way_out("No way through", width, NEW)
        if game.state.lost or game.cut_off:
            return _way_out("No move left" if game.state.lost else "Dead end", width, UNDO, RESTART)
        if game.daily_result and game.record.win and not game.state.moves:
            short = Content.assemble(("Won: ", "bold"), (events.score(game.record.win), KEY)).wrap(width)
            replay = Content.styled("Move to play it again. Nothing can worsen this result.", MUTED).wrap(
                width
            )
            result, share = Content(game.daily_result).wrap(width), button_rows(width, SHARE)
            return [[*result, Content(), *replay, Content(), *share], [*result, *share], short]
        if game.board.lesson:
            pointer = Content.styled("? shows the lesson.", MUTED)
            return [Content(game.board.lesson.text).wrap(width), pointer.wrap(width)]
        if self.standing and puzzle.mode in self.standing.modes_won:
            return [[]]
        return _how_to_play(puzzle, self.settings.keys, width)


def _about_the_pen(pen: Pen, width: int) -> Versions:
    kind = "links" if pen.mark is Mark.LINK else "crosses"
    doing = (
        f"The arrows draw {kind}, or rub them out." if pen.lowered else "The arrows move it. Space lowers it."
    )
    return [Content.assemble((f"Pencil: {kind}. ", "bold"), (doing, MUTED)).wrap(width), []]


def _way_out(title: str, width: int, *actions: ActionInfo) -> Versions:
    buttons = button_rows(width, *actions)
    return [[Content.styled(title, "bold $text-error"), *buttons], buttons]


@lru_cache(maxsize=1)
def _how_to_play(puzzle: Puzzle, key_set: str, width: int) -> Versions:
    goal, letters, blank = MODES[puzzle.mode].goal, " ".join(KEY_SETS[key_set]), Content()
    short, rule = Content(goal).wrap(width), Content(f"{goal} {events.TRAIL_RULE}").wrap(width)
    # In two parts, so that the letters are never split over two lines.
    keys = [
        *Content.styled("Move with the arrows,", MUTED).wrap(width),
        *Content.assemble((letters, KEY), (" or the mouse.", MUTED)).wrap(width),
    ]
    versions = [[*rule, blank, *keys], [*short, *keys], short, []]
    if width < 24:
        return versions
    entries = legend(puzzle)
    symbols = [Content().join(entries[at : at + 2]) for at in range(0, len(entries), 2)]
    return [[*rule, blank, *keys, blank, *symbols], *versions]
