"""The log."""

from textual.content import Content

from maze_tui.play.log import Tone
from maze_tui.tui.widgets.game_view import TextView


class MessageLog(TextView):
    """The newest messages that fit. Those from earlier turns dim, so that they never read as current."""

    COMPONENT_CLASSES = {"log--old", *(f"log--{tone}" for tone in Tone)}

    def describe(self) -> Content:
        width, height = self.size
        lines: list[Content] = []
        for age, (text, tone, _) in enumerate(reversed(self.game.log.lines)):
            style = f".log--{tone if age < self.game.log.fresh_lines else 'old'}"
            wrapped = Content.styled(text, style).wrap(max(width, 1))
            if lines and len(lines) + len(wrapped) > height:
                break
            lines = wrapped + lines
        return Content("\n").join(lines)
