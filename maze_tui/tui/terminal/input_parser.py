"""Bytes from the terminal turned into events, so that no input can crash or deafen the app."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from time import monotonic

from textual._xterm_parser import XTermParser
from textual.events import Resize
from textual.message import Message

PASTE_END = "\x1b[201~"
PASTE_PATIENCE = 2.0
"""Seconds of silence after which a paste is taken to be over."""

_BEFORE_CTRL_C = re.compile(r"(?=\x03|\x1b\[99;(?:5|69|133|197)u)")


class InputParser:
    def __init__(self, encoding: str) -> None:
        self._decode = getincrementaldecoder(encoding)("replace").decode
        self._parser = _Parser()
        self._last_input: float | None = None

    @property
    def needs_ticks(self) -> bool:
        return self._last_input is not None

    def feed(self, data: bytes) -> Iterator[Message]:
        self._last_input = monotonic()
        # Outside a paste, its end mark does nothing.
        return self._parse(_BEFORE_CTRL_C.sub(PASTE_END, self._decode(data)))

    def tick(self) -> Iterator[Message]:
        """What has become clear only by waiting, such as a lone Esc."""
        yield from self._parser.tick()
        if self._last_input and monotonic() > self._last_input + PASTE_PATIENCE:
            self._last_input = None
            yield from self._parse(PASTE_END)

    def _parse(self, text: str) -> Iterator[Message]:
        for character in text:
            try:
                # The size comes by SIGWINCH. A report of it was not asked for, and may be zero.
                yield from (event for event in self._parser.feed(character) if not isinstance(event, Resize))
            except (ValueError, OverflowError):
                self._parser = _Parser()  # A sequence with a number out of range has ended the old one.


class _Parser(XTermParser):
    def parse_mouse_code(self, code: str) -> Message | None:
        # After a report of the size, the stock parser takes positions for pixels, and divides by it.
        self.mouse_pixels = False
        return super().parse_mouse_code(code)
