"""The mouse on the board: presses, drags and hovering, turned into commands."""

from collections.abc import Callable

from textual import events

from maze_tui.play.commands import Click, Command, Drag, Draw
from maze_tui.rules.grid import Square, edges_along
from maze_tui.rules.pencil import Mark
from maze_tui.tui.board.widget import Board

LEFT_BUTTON, RIGHT_BUTTON = 1, 3


class Pointer:
    def __init__(self, board: Board, play: Callable[[Command], None]) -> None:
        self._board, self._play = board, play
        self._dragged_to: Square | None = None
        self._drawing: Mark | None = None
        """What the drag pencils in. With none, it moves the marker."""
        self._click_on_release = False

    def handle(self, event: events.MouseEvent) -> bool:
        """Act on an event, and say whether that was all there was to it."""
        square, held = self._board.square_at(event.screen_offset), event.button in (LEFT_BUTTON, RIGHT_BUTTON)
        if isinstance(event, events.MouseDown) and held and square:
            self._press(square, event.button)
        elif isinstance(event, events.MouseMove) and held and self._dragged_to:
            self._drag(self._dragged_to, self._board.nearest_square(event.screen_offset))
        else:
            if (
                isinstance(event, events.MouseUp)
                and self._click_on_release
                and square == self._dragged_to
                and square
            ):
                self._play(Click(square))
            if isinstance(event, events.MouseUp | events.MouseMove):
                self.let_go()
                self._board.hovered = square
            return False
        return True

    def let_go(self) -> None:
        self._dragged_to, self._click_on_release, self._board.held = None, False, False

    def _press(self, square: Square, button: int) -> None:
        state, self._board.held = self._board.state, True
        self._dragged_to, self._drawing, self._click_on_release = square, None, False
        if button == RIGHT_BUTTON:
            self._drawing = Mark.CROSS
        elif square == state.position:
            self._click_on_release = True
        elif square not in state.visited and not state.position.direction_to(square):
            self._drawing, self._click_on_release = Mark.LINK, True
        else:
            self._play(Click(square))
            # A click that has brought the marker here can go on as a drag.
            if square != self._board.state.position:
                self._dragged_to = None

    def _drag(self, before: Square, square: Square) -> None:
        if square == before:
            return
        self._dragged_to, self._click_on_release = square, False
        if self._drawing:
            self._play(Draw(self._drawing, tuple(edges_along(before, before.straight_route_to(square)))))
        else:
            self._play(Drag(square))
