"""The player's hand: what a mouse gesture means, and what the keys mean while they hold the pencil."""

from maze_tui.play.commands import Action, Click, Command, Drag, Draw, Move, Press, Release, Run, Slide
from maze_tui.play.game import Game, Grip, Pen
from maze_tui.rules.grid import Direction, Edge, Square, edges_along
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle

Meaning = tuple[Game, list[Command]]
"""The game with the hand in its new place, and the commands that the input amounts to."""


def interpret(game: Game, command: Command) -> Meaning:
    grip, pen = game.grip, game.pen
    game = game._replace(grip=None)  # Any input but a slide ends a drag.
    match command:
        case Press():
            return game._replace(grip=_grip_for(game, command), stroke=False), []
        case Slide(square) if grip:
            return _slide(game, grip, square)
        case Release(square) if grip and grip.is_click:
            return game, [Click(grip.square)] if square == grip.square else []
        case Release() if grip:
            return game, [Action.END_STROKE]
        case Slide() | Release():
            return game, []
        case Action.PENCIL:
            held = None if pen or game.state.won else Pen(game.state.position)
            return game._replace(pen=held), [Action.END_STROKE]
        case Action.PEN_DOWN if pen:
            return game._replace(pen=pen._replace(lowered=not pen.lowered)), [Action.END_STROKE]
        case Action.PEN_MARK if pen:
            other = Mark.CROSS if pen.mark is Mark.LINK else Mark.LINK
            return game._replace(pen=pen._replace(mark=other)), [Action.END_STROKE]
        case Move([direction]) | Run(direction) if pen:
            return _move_pen(game, pen, direction)
    return game._replace(stroke=False), [command]


def _move_pen(game: Game, pen: Pen, direction: Direction) -> Meaning:
    square = pen.square.step(direction)
    if not game.state.puzzle.contains(square):
        return game, []
    drawn = Draw(pen.mark, (Edge.leaving(pen.square, direction),), in_stroke=True)
    return game._replace(pen=pen._replace(square=square)), [drawn] if pen.lowered else []


def _grip_for(game: Game, press: Press) -> Grip:
    """Where a press is decides what a drag from it does. Nothing happens until it moves or ends."""
    if press.right_button:
        return Grip(press.square, Mark.CROSS)
    if press.square in game.state.visited:
        return Grip(press.square, is_click=True)
    return Grip(press.square, game.pen.mark if game.pen else Mark.LINK, is_click=True)


def _slide(game: Game, grip: Grip, square: Square) -> Meaning:
    game = game._replace(grip=Grip(square, grip.mark))
    if grip.mark:
        return game, [Draw(grip.mark, _edges_between(game.state.puzzle, grip.square, square), in_stroke=True)]
    # A drag from the trail first goes back to there.
    from_trail = grip.is_click and grip.square != game.state.position
    return game, [Click(grip.square), Drag(square)] if from_trail else [Drag(square)]


def _edges_between(puzzle: Puzzle, start: Square, end: Square) -> tuple[Edge, ...]:
    """The edges that the pointer has passed.

    A quick hand cuts corners, so take the way round that is open.
    """
    ways = []
    for corner in (Square(start.row, end.column), Square(end.row, start.column)):
        ways.append(
            tuple(edges_along(start, start.straight_route_to(corner) + corner.straight_route_to(end)))
        )
    return max(ways, key=lambda edges: sum(map(puzzle.has_edge, edges)))
