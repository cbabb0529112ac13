"""The text above the log that says what matters most just now: how to play, or a way out of a dead end."""

import re
from functools import lru_cache

from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from maze_tui.messages import events
from maze_tui.messages.practice import TASKS
from maze_tui.play.game import Game, Pen
from maze_tui.play.log import Tone
from maze_tui.play.practice.round import POSITIONS_IN_A_ROUND, Outcome, Practice
from maze_tui.play.settings import KEY_SETS, Settings
from maze_tui.progress.records import Standing
from maze_tui.rules.modes import MODES
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import BACK_TO_PRACTICE, GUESS, KEEP, NEW, RESTART, UNDO
from maze_tui.tui.widgets.legend import legend
from maze_tui.tui.widgets.message_log import rows_of
from maze_tui.tui.widgets.text import KEY, MUTED, Text, button_rows, lines

LOG_ROWS = 3
"""The rows that are left for the log when it has something new to say."""
_SIGNS = {
    Outcome.FOUND: ("●", "$text-success"),
    Outcome.RIGHT_AFTER_A_HINT: ("•", MUTED),
    Outcome.MISSED: ("×", "$text-error"),
}

Versions = list[list[Content]]
"""The rows of one text in several lengths, the fullest first."""


class Banner(Text):
    """Shows the fullest version of its text that fits the `room`, and hides when it has none."""

    game: var[Game | None] = var(None, init=False)
    settings = var(Settings(), init=False)
    standing: var[Standing | None] = var(None, init=False)
    room = var(Size(1, 0), init=False)
    rows: var[list[Content]] = var(list, init=False)

    def watch_game(self) -> None:
        self._rewrite()

    def watch_settings(self) -> None:
        self._rewrite()

    def watch_standing(self) -> None:
        self._rewrite()

    def watch_room(self) -> None:
        self._rewrite()

    def _rewrite(self) -> None:
        if not self.game:
            return
        width = max(self.room.width, 3)
        height = self.room.height - len(rows_of(self.game.log.lines, width, roomy=False))
        versions = self._versions(self.game, width)
        if self.game.is_guessing or (self.game.hand.pen and not self.game.board.practice and versions):
            versions = [[*_guess_buttons(self.game, width), *rows] for rows in (*versions, [])]
        self.rows = next((rows for rows in versions if len(rows) <= height), [])

    def watch_rows(self, rows: list[Content]) -> None:
        self.display = bool(rows)
        self.update(lines(rows))

    def _versions(self, game: Game, width: int) -> Versions:
        state, lesson = game.state, game.board.lesson
        has_advice = any(line.tone is Tone.ADVICE for line in game.log.lines)
        if state.won:
            return []
        if game.board.practice:
            return _practice(game.board.practice, game.hand.pen, width)
        if game.board.unwinnable:
            return [button_rows(width, NEW)]
        if state.lost or game.cut_off:
            return [button_rows(width, UNDO, RESTART)]
        if lesson:
            # A hint lights squares of its own, so the words about the lesson's lit squares must go.
            versions = _lesson(lesson.text if has_advice else lesson.guide(state, game.pencil).text, width)
            back = button_rows(width, BACK_TO_PRACTICE) if game.board.practice_left else []
            return [[*back, *rows] for rows in versions]
        if has_advice:
            return []
        if game.hand.pen:
            return _about_the_pen(game.hand.pen, width)
        if game.daily_result and not state.moves:
            return [Content.styled("A replay. Nothing can worsen your result.", MUTED).wrap(width)]
        if self.standing and state.puzzle.mode in self.standing.modes_won:
            return []
        return _how_to_play(state.puzzle, self.settings.keys, width)


def _lesson(text: str, width: int) -> Versions:
    """The whole text, and then fewer and fewer of its sentences. The help has all of it."""
    sentences, more = re.split(r"(?<=[.?]) ", text), Content.styled("? shows the rest.", MUTED).wrap(width)
    beginnings = (" ".join(sentences[:shown]) for shown in reversed(range(1, len(sentences))))
    cut_short = ([*Content(beginning).wrap(width), *more] for beginning in beginnings)
    return [Content(text).wrap(width), *cut_short, Content.styled("? shows the lesson.", MUTED).wrap(width)]


def _guess_buttons(game: Game, width: int) -> list[Content]:
    guess = GUESS.relabelled("Drop") if game.is_guessing else GUESS
    return button_rows(width, guess, KEEP.when(game.is_guessing))


def _practice(practice: Practice, pen: Pen | None, width: int) -> Versions:
    """A sign for each position of the round, and what to look for or how the round went."""
    signs = [_SIGNS[outcome] for outcome in practice.outcomes]
    signs += [("·", MUTED)] * (POSITIONS_IN_A_ROUND - len(signs))
    score = Content(" ").join(Content.styled(*sign) for sign in signs)
    if not pen:
        summary = Content.styled(practice.summary, "bold").wrap(width) if practice.summary else []
        return [[score, *summary], summary]
    task = [] if practice.hinted else Content(TASKS[practice.round.rule]).wrap(width)
    title, *how = _about_the_pen(pen, width)[0]
    switch = Content.styled("x switches between links and crosses.", MUTED).wrap(width)
    return [[score, *task, Content(), title, *how, *switch], [score, *task, title], task]


def _about_the_pen(pen: Pen, width: int) -> Versions:
    kind = "links" if pen.mark is Mark.LINK else "crosses"
    title = Content.styled(f"Pencil: {kind}", "bold")
    if pen.lowered:
        how = "The arrows draw, or rub out. Space lifts the pencil."
    else:
        how = "Drag to draw. Or place the pencil with a click or the arrows, and press Space."
    return [[title, *Content.styled(how, MUTED).wrap(width)], [title]]


@lru_cache(maxsize=1)
def _how_to_play(puzzle: Puzzle, key_set: str, width: int) -> Versions:
    goal, letters, blank = MODES[puzzle.mode].goal, " ".join(KEY_SETS[key_set]), Content()
    short, rule = Content(goal).wrap(width), Content(f"{goal} {events.trail_rule(puzzle)}").wrap(width)
    # In two parts, so that the letters are never split over two lines.
    keys = [
        *Content.styled("Move with the arrows,", MUTED).wrap(width),
        *Content.assemble((letters, KEY), (" or the mouse.", MUTED)).wrap(width),
    ]
    versions = [[*rule, blank, *keys], [*short, *keys], short]
    if width < 24:
        return versions
    entries = legend(puzzle)
    symbols = [Content().join(entries[at : at + 2]) for at in range(0, len(entries), 2)]
    return [[*rule, blank, *keys, blank, *symbols], *versions]
