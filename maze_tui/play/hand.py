"""The player's hand: what a mouse gesture means, and what the keys mean while they hold the pencil."""

from maze_tui.play.commands import Action, Click, Command, Drag, Draw, Move, Press, Release, Run, Slide
from maze_tui.play.game import Game, Grip, Hand, Pen
from maze_tui.rules.grid import Direction, Edge, Square, edges_along
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle

Intent = tuple[Hand, list[Command]]
"""The hand in its new place, and the commands that the input amounts to."""


def interpret(game: Game, command: Command) -> Intent:
    grip, pen = game.hand.grip, game.hand.pen
    hand = game.hand.replace(grip=None)  # Any input but a slide ends a drag.
    match command:
        case Press():
            return Hand(pen, _grip_for(game, command)), []
        case Slide(square) if grip:
            return hand.replace(grip=Grip(square, grip.mark)), _slide(game, grip, square)
        case Release(square) if grip and grip.is_click and square == grip.square:
            return (Hand(pen.replace(square=grip.square)), []) if pen else (hand, [Click(grip.square)])
        case Release() if grip:
            return hand, [Action.END_STROKE]
        case Slide() | Release():
            return hand, []
        case Action.PENCIL if not game.board.practice:
            held = None if pen or game.state.won else Pen(game.state.position)
            return hand.replace(pen=held), [Action.END_STROKE]
        case Action.PEN_DOWN if pen:
            return hand.replace(pen=pen.replace(lowered=not pen.lowered)), [Action.END_STROKE]
        case Action.PEN_MARK if pen:
            other = Mark.CROSS if pen.mark is Mark.LINK else Mark.LINK
            return hand.replace(pen=pen.replace(mark=other)), [Action.END_STROKE]
        case Move([direction]) | Run(direction) if pen:
            return _move_pen(game.state.puzzle, hand, pen, direction)
    return Hand(pen), [command]


def _move_pen(puzzle: Puzzle, hand: Hand, pen: Pen, direction: Direction) -> Intent:
    square = pen.square.step(direction)
    if not puzzle.contains(square):
        return hand, []
    drawn = Draw(pen.mark, (Edge.leaving(pen.square, direction),), in_stroke=True)
    return hand.replace(pen=pen.replace(square=square)), [drawn] if pen.lowered else []


def _grip_for(game: Game, press: Press) -> Grip:
    """What a drag from this press would do. The press itself does nothing yet."""
    if press.right_button:
        return Grip(press.square, Mark.CROSS)
    if game.hand.pen:
        return Grip(press.square, game.hand.pen.mark, is_click=True)
    return Grip(press.square, None if press.square in game.state.visited else Mark.LINK, is_click=True)


def _slide(game: Game, grip: Grip, square: Square) -> list[Command]:
    if grip.mark:
        return [Draw(grip.mark, _edges_between(game.state.puzzle, grip.square, square), in_stroke=True)]
    # A drag from the trail first goes back to there.
    from_trail = grip.is_click and grip.square != game.state.position
    return [Click(grip.square), Drag(square)] if from_trail else [Drag(square)]


def _edges_between(puzzle: Puzzle, start: Square, end: Square) -> tuple[Edge, ...]:
    """The edges that the pointer has passed. If it has cut a corner, they go round the more open side."""
    corners = Square(start.row, end.column), Square(end.row, start.column)
    routes = (start.straight_route_to(corner) + corner.straight_route_to(end) for corner in corners)
    ways = (tuple(edges_along(start, route)) for route in routes)
    return max(ways, key=lambda edges: sum(map(puzzle.has_edge, edges)))
