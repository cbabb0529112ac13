"""The player's hand: what a mouse gesture means, and what the keys mean while they hold the pencil."""

from maze_tui.play.commands import Action, Click, Command, Drag, Draw, Move, Press, Release, Run, Slide
from maze_tui.play.game import Game, Grip, Pen
from maze_tui.rules.grid import Direction, Edge, edges_along
from maze_tui.rules.pencil import Mark

Meaning = tuple[Game, Command | None]
"""The game with the hand in its new place, and the command that the input amounts to, if any."""


def interpret(game: Game, command: Command) -> Meaning:
    if isinstance(command, Press):
        return _press(game, command)
    if isinstance(command, Slide):
        return _slide(game, command)
    grip, pen = game.grip, game.pen
    game = game._replace(grip=None)  # Any other input ends a drag.
    match command:
        case Release(square):
            return game, Click(
                square
            ) if square and grip and grip.is_click and square == grip.square else None
        case Action.PENCIL:
            return game._replace(pen=None if pen or game.state.won else Pen(game.state.position)), None
        case Action.PEN_DOWN if pen:
            return game._replace(pen=pen._replace(lowered=not pen.lowered)), None
        case Action.PEN_MARK if pen:
            other = Mark.CROSS if pen.mark is Mark.LINK else Mark.LINK
            return game._replace(pen=pen._replace(mark=other)), None
        case Move([direction]) | Run(direction) if pen:
            return _move_pen(game, pen, direction)
    return game, command


def _move_pen(game: Game, pen: Pen, direction: Direction) -> Meaning:
    square = pen.square.step(direction)
    if not game.state.puzzle.contains(square):
        return game, None
    drawn = Draw(pen.mark, (Edge.leaving(pen.square, direction),)) if pen.lowered else None
    return game._replace(pen=pen._replace(square=square)), drawn


def _press(game: Game, press: Press) -> Meaning:
    state, square = game.state, press.square
    way = state.position.direction_to(square)
    if press.right_button:
        return game._replace(grip=Grip(square, Mark.CROSS)), None
    if square == state.position:
        return game._replace(grip=Grip(square, is_click=True)), None
    if square not in state.visited and not way:
        return game._replace(grip=Grip(square, Mark.LINK, is_click=True)), None
    # A click that brings the marker here can go on as a drag.
    brings_marker = square in state.visited or way in state.legal_moves
    return game._replace(grip=Grip(square) if brings_marker else None), Click(square)


def _slide(game: Game, slide: Slide) -> Meaning:
    grip = game.grip
    if not grip:
        return game, None
    game = game._replace(grip=Grip(slide.square, grip.mark))
    if not grip.mark:
        return game, Drag(slide.square)
    return game, Draw(grip.mark, tuple(edges_along(grip.square, grip.square.straight_route_to(slide.square))))
