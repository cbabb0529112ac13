"""The text above the log that says what matters most just now: how to play, or a way out of a dead end."""

import re
from functools import lru_cache

from textual.content import Content

from maze_tui.messages import events
from maze_tui.messages.practice import TASKS
from maze_tui.play.game import Game, Pen
from maze_tui.play.log import Tone
from maze_tui.play.practice.round import POSITIONS_IN_A_ROUND, Outcome, Practice
from maze_tui.play.settings import KEY_SETS
from maze_tui.rules.modes import MODES
from maze_tui.rules.puzzle import Puzzle
from maze_tui.tui.actions import BACK_TO_PRACTICE, NEW, RESTART, UNDO
from maze_tui.tui.render.walls import TEXTURE
from maze_tui.tui.widgets.bars import pencil_rows
from maze_tui.tui.widgets.game_view import GameView
from maze_tui.tui.widgets.message_log import rows_of
from maze_tui.tui.widgets.text import KEY, MUTED, Rows, button_rows

_SIGNS = {
    Outcome.FOUND: ("●", "$text-success"),
    Outcome.RIGHT_AFTER_A_HINT: ("•", MUTED),
    Outcome.MISSED: ("×", "$text-error"),
}

Versions = list[list[Content]]
"""The rows of one text in several lengths, the fullest first."""


class Banner(Rows, GameView):
    """Shows the fullest version of its text that leaves room for the log and the pencil's buttons."""

    def rewrite(self, game: Game) -> None:
        width = max(self.room.width, 3)
        taken = len(rows_of(game.log.lines, width, roomy=False)) + len(pencil_rows(game, self.room))
        fitting = (rows for rows in self._versions(game, width) if len(rows) <= self.room.height - taken)
        self.rows = next(fitting, [])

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
            return [_how_to_draw(game.hand.pen, width), Content.styled("Drag to draw.", MUTED).wrap(width)]
        if game.daily_result and not state.moves:
            return [Content.styled("A replay. Nothing can worsen your result.", MUTED).wrap(width)]
        if self.standing.has_won(state.puzzle.mode):
            return []
        return _how_to_play(state.puzzle, self.settings.keys, width)


def _lesson(text: str, width: int) -> Versions:
    """The whole text, and then fewer and fewer of its sentences. The help has all of it."""
    sentences, more = re.split(r"(?<=[.?]) ", text), Content.styled("? shows the rest.", MUTED).wrap(width)
    beginnings = (" ".join(sentences[:shown]) for shown in reversed(range(1, len(sentences))))
    cut_short = ([*Content(beginning).wrap(width), *more] for beginning in beginnings)
    return [Content(text).wrap(width), *cut_short, Content.styled("? shows the lesson.", MUTED).wrap(width)]


def _practice(practice: Practice, pen: Pen | None, width: int) -> Versions:
    """A sign for each position of the round, and what to look for or how the round went."""
    signs = [_SIGNS[outcome] for outcome in practice.outcomes]
    signs += [("·", MUTED)] * (POSITIONS_IN_A_ROUND - len(signs))
    score = Content(" ").join(Content.styled(*sign) for sign in signs)
    if not pen:
        summary = Content.styled(practice.summary, "bold").wrap(width) if practice.summary else []
        return [[score, *summary], summary]
    if practice.hinted:
        return [[score]]
    task = Content(TASKS[practice.round.rule]).wrap(width)
    return [[score, Content(), *task, Content(), *_how_to_draw(pen, width)], [score, *task], task]


def _how_to_draw(pen: Pen, width: int) -> list[Content]:
    raised = "Drag to draw. Or move the pencil by the arrows, and press Space."
    return Content.styled("The arrows draw, or rub out." if pen.lowered else raised, MUTED).wrap(width)


@lru_cache(maxsize=1)
def _how_to_play(puzzle: Puzzle, key_set: str, width: int) -> Versions:
    mode, letters, blank = MODES[puzzle.mode], " ".join(KEY_SETS[key_set]), Content()
    goal = mode.goal if mode.visits_every_square else f"{mode.goal} {events.PAR_RULE}"
    short, rule = Content(goal).wrap(width), Content(f"{goal} {events.trail_rule(puzzle)}").wrap(width)
    # In two parts, so that the letters are never split over two lines.
    keys = [
        *Content.styled("Move with the arrows,", MUTED).wrap(width),
        *Content.assemble((letters, KEY), (" or the mouse.", MUTED)).wrap(width),
    ]
    versions = [[*rule, blank, *keys], [*short, *keys], short, Content(mode.goal).wrap(width)]
    if width < 24:
        return versions
    entries = legend(puzzle)
    symbols = [Content().join(entries[at : at + 2]) for at in range(0, len(entries), 2)]
    return [[*rule, blank, *keys, blank, *symbols], *versions]


def legend(puzzle: Puzzle) -> list[Content]:
    """An entry for each symbol that this board has, in the symbol's own colours."""
    entries = [(" * ", "marker", "you")]
    if puzzle.numbers:
        entries += [("‹n›", "next", "next"), (f"[{len(puzzle.numbers)}]", "locked", "exit")]
    else:
        entries.append(("[E]", "locked", "exit") if puzzle.required else (" E ", "exit", "exit"))
    if puzzle.barriers or not puzzle.numbers:
        entries.append((" X ", "barrier", "barrier"))
    if puzzle.walls:
        entries.append((TEXTURE * 3, "barrier", "wall"))
    if puzzle.gems:
        entries.append((" $ ", "gem", "gem"))
    return [_legend_entry(*entry) for entry in entries]


def _legend_entry(glyph: str, colour: str, meaning: str) -> Content:
    # As on the board, a wall's texture shows only where there is no colour.
    ink = colour if TEXTURE in glyph else f"on-{colour}"
    words = f" {meaning}".ljust(12 - len(glyph))
    return Content.assemble((glyph, f"$board-{ink} on $board-{colour}"), (words, MUTED))
