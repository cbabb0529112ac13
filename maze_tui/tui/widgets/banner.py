"""What matters most just now: how to play, a way out, or what a win has earned."""

from functools import lru_cache

from textual.content import Content

from maze_tui.messages import events
from maze_tui.play.game import Tone
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.modes import MODES
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import NEW, RESTART, SHARE, UNDO, ActionInfo
from maze_tui.tui.widgets.buttons import button_rows
from maze_tui.tui.widgets.game_view import GameView
from maze_tui.tui.widgets.legend import legend
from maze_tui.tui.widgets.text import KEY, MUTED, lines

LOG_ROWS = 3
"""What it leaves for the log, if that has something to say."""


class Banner(GameView):
    """It is as high as its text, which it chooses to fit the rows that the panel can spare."""

    width, spare_rows = 1, 0
    _rows: list[Content] = []

    def fit(self, width: int, spare_rows: int) -> None:
        self.width, self.spare_rows = max(width, 1), spare_rows
        self.redraw()

    def redraw(self) -> None:
        rows = self._rows_to_show()
        if len(rows) != len(self._rows) or not all(map(Content.is_same, rows, self._rows)):
            self._rows = rows
            self.display = bool(rows)
            self.styles.height = len(rows)
            self.refresh()

    def render(self) -> Content:
        return lines(self._rows)

    def _rows_to_show(self) -> list[Content]:
        game = self.game
        room = self.spare_rows - (LOG_ROWS if game.log.fresh_lines else 0)
        if any(line.tone is Tone.ADVICE for line in game.log.lines) and not game.state.won:
            return []
        if game.log.fresh_lines and any(
            line.tone is Tone.NOTE for line in game.log.lines[-game.log.fresh_lines :]
        ):
            return []
        choices = self._choices()
        return next((rows for rows in choices if len(rows) <= room), choices[-1])

    def _choices(self) -> list[list[Content]]:
        """The fullest first. The last is shown whatever the room."""
        game = self.game
        if game.state.won:
            from maze_tui.tui.widgets.win_card import win_cards

            return win_cards(game, self.app.next_step().label, self.width)
        if pen := self.app.game_screen.board.pen:
            kind = "links" if pen.mark is Mark.LINK else "crosses"
            doing = (
                f"The arrows draw {kind}, or rub them out."
                if pen.lowered
                else "The arrows move it. Space lowers it."
            )
            return [self._wrapped(Content.assemble((f"Pencil: {kind}. ", "bold"), (doing, MUTED))), []]
        if game.board.unwinnable:
            return self._way_out("No way through", NEW)
        if game.state.lost or game.cut_off:
            return self._way_out("No move left" if game.state.lost else "Dead end", UNDO, RESTART)
        if game.daily_result and game.record.win and not game.state.moves:
            result = self._wrapped(Content.assemble(("Won: ", "bold"), (events.score(game.record.win), KEY)))
            replay = self._wrapped(
                Content.styled("Move to play it again. Nothing can worsen this result.", MUTED)
            )
            shared, share = self._wrapped(Content(game.daily_result)), button_rows(self.width, SHARE)
            return [[*shared, Content(), *replay, Content(), *share], [*shared, *share], result]
        return self._instructions()

    def _way_out(self, title: str, *actions: ActionInfo) -> list[list[Content]]:
        buttons = button_rows(self.width, *actions)
        return [[Content.styled(title, "bold $text-error"), *buttons], buttons]

    def _instructions(self) -> list[list[Content]]:
        puzzle, lesson = self.state.puzzle, self.game.board.lesson
        if lesson:
            return [
                self._wrapped(Content(lesson.text)),
                self._wrapped(Content.styled("? shows the lesson.", MUTED)),
            ]
        if puzzle.mode in self.app.controller.standing.modes_won:
            return [[]]
        return _how_to_play(puzzle, self.app.settings.keys, self.width)

    def _wrapped(self, content: Content) -> list[Content]:
        return content.wrap(self.width)


@lru_cache(maxsize=1)
def _how_to_play(puzzle: Puzzle, key_set: str, width: int) -> list[list[Content]]:
    goal, letters = MODES[puzzle.mode].goal, " ".join(KEY_SETS[key_set])
    rule = Content(f"{goal} {events.TRAIL_RULE}").wrap(width)
    # The letters must not be split over two lines.
    keys = [
        *Content.styled("Move with the arrows,", MUTED).wrap(width),
        *Content.assemble((letters, KEY), (" or the mouse.", MUTED)).wrap(width),
    ]
    entries = legend(puzzle)
    symbols = [Content().join(entries[at : at + 2]) for at in range(0, len(entries), 2)]
    short = Content(goal).wrap(width)
    full = [[*rule, Content(), *keys, Content(), *symbols]] if width >= 24 else []
    return [*full, [*rule, Content(), *keys], [*short, *keys], short, []]
