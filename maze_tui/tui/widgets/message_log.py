"""The message log."""

from textual.content import Content
from textual.reactive import reactive, var

from maze_tui.play.log import Line, Log, Tone, Until
from maze_tui.tui.actions import MORE
from maze_tui.tui.widgets.text import Text, button_row, lines

STYLES = {Tone.GOOD: "$text-success", Tone.WARNING: "$text-warning", Tone.BAD: "$text-error"}


class MessageLog(Text):
    """The messages that are true just now. If they do not fit, it shows them a page at a time."""

    messages = var(Log(), init=False)
    shown: reactive[tuple[Line, ...]] = reactive(())
    page = reactive(0)
    space_is_taken = reactive(False)
    """Whether Space does something else just now, so that the other key for turning a page is named."""

    def watch_messages(self, messages: Log) -> None:
        self.shown = messages.lines

    def watch_shown(self) -> None:
        self.page = 0

    def render(self) -> Content:
        width, height = max(self.size.width, 3), max(self.size.height, 2)
        for roomy in (True, False):
            rows = rows_of(self.shown, width, roomy)
            if len(rows) <= height:
                return lines(rows)
        # The newest message comes first, but a lasting warning must not push a win off the first page.
        newest_first = self.shown[::-1]
        in_order = sorted(newest_first, key=_is_lasting_warning)
        rows = [row for row in rows_of(tuple(in_order), width, roomy=False) if row]
        if len(rows) <= height:
            return lines(rows)
        starts = range(0, len(rows), height - 1)
        first = starts[self.page % len(starts)]
        keys = MORE.keys[1:] if self.space_is_taken else MORE.keys
        turn = MORE.relabelled("Back") if first == starts[-1] else MORE.replace(keys=keys)
        page = rows[first : first + height - 1]
        padding = [""] * (height - 1 - len(page))  # The button is on the last row of every page.
        return lines([*page, *padding, button_row(turn)])


def _is_lasting_warning(line: Line) -> bool:
    return line.tone is Tone.WARNING and line.until is Until.BOARD_IS_LEFT


def rows_of(messages: tuple[Line, ...], width: int, roomy: bool) -> list[Content]:
    """The messages wrapped to a width, with a blank row between them."""
    rows: list[Content] = []
    for line in messages:
        if line.tone is Tone.ADVICE:
            rows += _card(line.text, width) if roomy else _headed(line.text).wrap(width)
        else:
            rows += Content.styled(line.text, STYLES.get(line.tone, "")).wrap(width)
        rows.append(Content())
    return rows[:-1]


def _headed(text: str) -> Content:
    """Advice, with the word before its colon and the name of its rule picked out."""
    return Content(text).highlight_regex(r"^\w+:|Rule: [\w ]+\.", style="bold $text-success")


def _card(text: str, width: int) -> list[Content]:
    rows = [Content(), *_headed(text).wrap(width - 2), Content()]
    return [(" " + row).truncate(width, pad=True).stylize_before("on $board-lit") for row in rows]
