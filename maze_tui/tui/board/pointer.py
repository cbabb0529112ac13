"""The mouse on the board: presses, drags and hovering, turned into commands."""

from collections.abc import Callable

from textual import events

from maze_tui.play.commands import Click, Command, Drag
from maze_tui.rules.grid import Square
from maze_tui.tui.board.widget import Board

LEFT_BUTTON = 1


class Pointer:
    def __init__(self, board: Board, play: Callable[[Command], None], marker: Callable[[], Square]) -> None:
        self._board, self._play, self._marker = board, play, marker
        self._dragged_to: Square | None = None
        self._only_pressed_marker = False

    def handle(self, event: events.MouseEvent) -> bool:
        """Act on an event, and say whether that was all there was to it."""
        square, held = self._board.square_at(event.screen_offset), event.button == LEFT_BUTTON
        if isinstance(event, events.MouseDown) and held and square:
            self._press(square)
        elif isinstance(event, events.MouseMove) and held and self._dragged_to:
            self._drag(self._board.nearest_square(event.screen_offset))
        else:
            if isinstance(event, events.MouseUp) and self._only_pressed_marker:
                self._play(Click(self._marker()))
            if isinstance(event, events.MouseUp | events.MouseMove):
                self.let_go()
                self._board.hovered = square
            return False
        return True

    def let_go(self) -> None:
        self._dragged_to, self._only_pressed_marker, self._board.held = None, False, False

    def _press(self, square: Square) -> None:
        self._board.held, self._only_pressed_marker = True, square == self._marker()
        if not self._only_pressed_marker:
            self._play(Click(square))
        # A click that has brought the marker here can go on as a drag.
        self._dragged_to = square if square == self._marker() else None

    def _drag(self, square: Square) -> None:
        if square != self._dragged_to:
            self._dragged_to, self._only_pressed_marker = square, False
            self._play(Drag(square))
