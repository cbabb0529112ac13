"""The message log."""

from textual.content import Content
from textual.reactive import reactive, var
from textual.widget import Widget

from maze_tui.play.log import Line, Log, Tone
from maze_tui.rules.state import GameState
from maze_tui.tui.widgets.text import KEY, MUTED, lines

STYLES = {Tone.GOOD: "$text-success", Tone.WARNING: "$text-warning", Tone.BAD: "$text-error"}
OLD_LINES, OLD_TURNS = 2, 8
"""How many lines from earlier turns stay on the screen, and for how many turns."""


class MessageLog(Widget):
    """The newest messages that fit.

    Those from earlier turns are dimmed, so that they never read as current.
    """

    state: var[GameState | None] = var(None, init=False)
    messages = var(Log(), init=False)
    shown: reactive[tuple[tuple[Line, bool], ...]] = reactive(())
    """The lines to show, newest first, each with whether it is from this turn."""

    def watch_state(self) -> None:
        self.watch_messages()

    def watch_messages(self) -> None:
        self.shown = tuple((line, True) for line in reversed(self.messages.lines))

    def render(self) -> Content:
        width, height = max(self.size.width, 3), self.size.height
        shown: list[Content] = []
        for line, fresh in self.shown:
            if line.tone is Tone.ADVICE:
                rows = _card(line, width, height)
            else:
                rows = Content.styled(line.text, STYLES.get(line.tone, "") if fresh else MUTED).wrap(width)
            if shown and len(shown) + len(rows) >= height:
                break
            shown = [*rows, Content(), *shown] if shown else rows
        if len(shown) > height > 0:
            shown[height - 1 :] = [Content.assemble(("… ", MUTED), ("?", KEY), (" shows it all", MUTED))]
        return lines(shown)


def _card(line: Line, width: int, height: int) -> list[Content]:
    """Advice on a coloured card, with its first sentence as a heading. With less room, it is set tighter."""
    heading, stop, body = line.text.partition(". ")
    title, blank = Content.styled(heading + stop.strip(), "bold $text-success"), Content()
    rows = [blank, *title.wrap(width - 2), blank]
    if body:
        rows += [*Content(body).wrap(width - 2), blank]
    if len(rows) > height:
        rows = [row for row in rows if row]
    if len(rows) > height:
        return (title + " " + body).wrap(width)
    return [(" " + row).truncate(width, pad=True).stylize_before("on $board-lit") for row in rows]
