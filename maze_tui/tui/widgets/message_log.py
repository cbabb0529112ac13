"""The log."""

from textual.content import Content

from maze_tui.play.game import Line, Tone
from maze_tui.tui.widgets.game_view import TextView
from maze_tui.tui.widgets.text import KEY, MUTED, lines

STYLES = {
    Tone.INFO: "$foreground",
    Tone.NOTE: "$foreground",
    Tone.GOOD: "$text-success",
    Tone.WARNING: "$text-warning",
    Tone.BAD: "$text-error",
}
CARD = "on $board-lit"
OLD_LINES, OLD_TURNS = 2, 8
"""How many dimmed lines stay, and for how long."""


class MessageLog(TextView):
    """The newest messages that fit. Those from earlier turns dim, so that they never read as current."""

    def describe(self) -> Content:
        log, (width, height) = self.game.log, self.size
        shown: list[Content] = []
        for age, line in enumerate(reversed(log.lines)):
            fresh = age < log.fresh_lines
            if line.tone is Tone.ADVICE:
                rows = _card(line, width, height)
            elif fresh or (age < OLD_LINES and log.quiet_turns <= OLD_TURNS and not self.state.won):
                rows = Content.styled(line.text, STYLES[line.tone] if fresh else MUTED).wrap(max(width, 1))
            else:
                continue
            if shown and len(shown) + len(rows) >= height:
                break
            shown = [*rows, Content(), *shown] if shown else rows
        if len(shown) > height > 0:
            shown[height - 1 :] = [Content.assemble(("… ", MUTED), ("?", KEY), (" shows it all", MUTED))]
        return lines(shown)


def _card(line: Line, width: int, height: int) -> list[Content]:
    """Advice stands out, with its first sentence as a heading if there is room."""
    heading, stop, body = line.text.partition(". ")
    title, inner = Content.styled(heading + stop.strip(), "bold $text-success"), max(width - 2, 1)
    rows = [
        Content(),
        *title.wrap(inner),
        *([Content(), *Content(body).wrap(inner)] if body else []),
        Content(),
    ]
    if len(rows) > height:
        rows = [row for row in rows if row]
    if len(rows) > height:
        return (title + " " + body).wrap(max(width, 1))
    return [(" " + row).truncate(width, pad=True).stylize_before(CARD) for row in rows]
