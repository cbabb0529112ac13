"""One turn: a command goes in, and a new game comes out."""

from maze_tui.engine.coach import cut_off
from maze_tui.messages import events
from maze_tui.play.advice import Answer, ask, receive_answer
from maze_tui.play.commands import Action, Click, Command, Drag, Draw, Move, Run, Switch, Tell
from maze_tui.play.game import Game
from maze_tui.play.hand import interpret
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Advice, Overlay, Request
from maze_tui.play.settings import Settings
from maze_tui.rules.grid import Direction, Edge, Route, Square
from maze_tui.rules.pencil import Mark, Pencil
from maze_tui.rules.records import MOST_STARS, Win, is_change_of_mind
from maze_tui.rules.state import GameState, IllegalMove, Refusal

GAMES_REMEMBERED = 10


def start(game: Game, greeting: str = "") -> Game:
    """The game with whatever a player should hear first."""
    return _announce(game.saying(greeting, until=Until.NEXT_CHANGE) if greeting else game)


def apply(game: Game, command: Command, settings: Settings) -> Game:
    """The game after a command. For `Action.COACH`, the settings are those after the switch."""
    if isinstance(command, Answer):
        return receive_answer(game, command, settings.coach)
    game, meant = interpret(game, command)
    return _obey(game._replace(log=game.log.after(Until.NEXT_COMMAND)), meant, settings) if meant else game


def _obey(game: Game, command: Command, settings: Settings) -> Game:
    state = game.state
    match command:
        case Move(route):
            return _move_or_step_back(game, settings, route)
        case Run(direction):
            return _run(game, settings, direction)
        case Draw(mark, edges):
            return _draw(game, mark, edges)
        case Action.CLEAR_MARKS:
            return _clear_marks(game)
        case Click(square):
            return _click(game, settings, square)
        case Drag(square):
            return _drag(game, settings, square)
        case Action.UNDO if game.left_behind:
            *older, earlier = game.left_behind
            earlier = earlier._replace(log=earlier.log.after(Until.NEXT_COMMAND), left_behind=tuple(older))
            return earlier.saying("Back to the board you left.")
        case Action.UNDO:
            return _go(game, settings, state.undo()) if state.moves else game.saying("Nothing to undo.")
        case Action.REDO:
            return _go(game, settings, state.redo()) if state.undone else game.saying("Nothing to redo.")
        case Action.RESTART if state.moves:
            return _go(game, settings, state.restart()).saying(
                "Back at the start. Redo brings your moves back."
            )
        case Action.RESTART:
            return game.saying("You are at the start.")
        case Action.HINT:
            return ask(game, Request.HINT)
        case Action.HIDE_SOLUTION:
            return game.showing(Overlay())
        case Action.SOLUTION:
            return ask(game, Request.BEST_ROUTE)
        case Action.COACH:
            game = game._replace(advice=game.advice._replace(judged=False, warned_of=()))
            return game.saying(events.COACH_ON if settings.coach else "Coach off.")
        case Tell(text):
            return game.saying(text)
        case Switch(other):
            left_behind = (*game.left_behind, game._replace(left_behind=(), pen=None))[-GAMES_REMEMBERED:]
            return other._replace(left_behind=left_behind).saying("Undo returns to the board you left.")
    return game


def _move(game: Game, settings: Settings, route: Route) -> Game:
    try:
        return _go(game, settings, game.state.follow(route))
    except IllegalMove as error:
        return _refuse(_go(game, settings, error.state), events.illegal(error))


def _move_or_step_back(game: Game, settings: Settings, route: Route) -> Game:
    if not settings.step_back_undoes:
        return _move(game, settings, route)
    for direction in route:
        state = game.state
        if state.moves and not state.won and state.position.step(direction) == state.path[-2]:
            game = _go(game, settings, state.undo())
        else:
            game = _move(game, settings, (direction,))
        if game.state is state:
            break  # The move was refused.
    return game


def _run(game: Game, settings: Settings, direction: Direction) -> Game:
    if direction not in game.state.legal_moves:
        return _move(game, settings, (direction,))
    return _go(game, settings, game.state.run(direction, game.pencil.links))


def _draw(game: Game, mark: Mark, edges: tuple[Edge, ...]) -> Game:
    pencil = game.pencil
    for edge in filter(game.state.puzzle.has_edge, edges):
        pencil = pencil.toggled(mark, edge)
    return game if pencil == game.pencil else _with_marks(game, pencil)


def _clear_marks(game: Game) -> Game:
    if game.pencil.edges:
        cleared = _with_marks(game, Pencil())
        return cleared.saying("Marks cleared. Clear again to bring them back.")
    if game.history.done and isinstance(last := game.history.done[-1], Pencil):
        return _with_marks(game, last).saying("The marks are back.")
    return game.saying("There are no marks to clear.")


def _with_marks(game: Game, pencil: Pencil) -> Game:
    # A hint that built on a mark is no longer true without it.
    if game.pencil.links - pencil.links or game.pencil.crosses - pencil.crosses:
        game = game.showing(Overlay(best_route=game.advice.overlay.best_route))
    return game.with_marks(pencil)._replace(left_behind=())


def _click(game: Game, settings: Settings, square: Square) -> Game:
    state = game.state
    if square == state.position:
        return game.saying(events.ON_THE_MARKER)
    if square in state.visited:
        kept = state.move_numbers[square]
        return _go(game, settings, state.rewind(kept)).saying(events.took_back(state.moves - kept))
    if direction := state.position.direction_to(square):
        return _move(game, settings, (direction,))
    return _refuse(game, events.NOT_ADJACENT)


def _drag(game: Game, settings: Settings, square: Square) -> Game:
    """Go back along the trail, or on in a straight line as far as is legal.

    Only a locked exit is remarked on.
    """
    state = game.state
    distance = abs(square.row - state.position.row) + abs(square.column - state.position.column)
    # One sweep of the pointer can retrace only a stretch with no detour. Older trail just blocks the way.
    if distance <= state.moves and state.path[-1 - distance] == square:
        return _go(game, settings, state.rewind(state.moves - distance))
    try:
        return _go(game, settings, state.follow(state.position.straight_route_to(square)))
    except IllegalMove as error:
        game = _go(game, settings, error.state)
        return _refuse(game, events.illegal(error)) if error.reason is Refusal.LOCKED else game


def _refuse(game: Game, reason: str) -> Game:
    return game._replace(refusals=game.refusals + 1).saying(reason, Tone.WARNING)


def _go(game: Game, settings: Settings, state: GameState) -> Game:
    """Move on to a position, and forget what was only true of the last one."""
    if state.path == game.state.path:
        return game
    best_route, warned_of = game.advice.overlay.best_route, game.advice.warned_of
    following_best = best_route and state.moves > game.state.moves and _begins(best_route.path, state.path)
    advice = Advice(
        overlay=Overlay(best_route=best_route if following_best else None),
        warned_of=warned_of if _begins(state.path, warned_of) else (),
    )
    if is_change_of_mind(game.state, state):
        game = game._replace(record=game.record._replace(changed_mind=True))
    if settings.coach and state.moves > game.state.moves:
        # The coach helps by its silence too.
        game = game.with_help()
    return _announce(
        game._replace(
            state=state,
            advice=advice,
            log=game.log.after(Until.NEXT_CHANGE, Until.NEW_OVERLAY),
            left_behind=(),
        )
    )


def _begins(path: tuple[Square, ...], beginning: tuple[Square, ...]) -> bool:
    return path[: len(beginning)] == beginning


def _announce(game: Game) -> Game:
    """Say what a new position brings: a win, a loss, or a dead end that was not there before."""
    state, known = game.state, game.cut_off
    stranded = cut_off(state)
    game = game._replace(cut_off=stranded, win=None)
    if state.won:
        text = events.win(state.moves, game.board.par, game.record.personal_best, game.record.assisted)
        # The controller adds the time.
        win = game.record.allowing(Win(MOST_STARS if game.on_a_best_route else 1, state.moves, None, False))
        return game._replace(pen=None, win=win).saying(text, Tone.GOOD, until=Until.NEXT_CHANGE)
    if state.lost:
        return game.saying(events.LOSS, Tone.BAD, until=Until.NEXT_CHANGE)
    if stranded and not known:
        return game.saying(events.dead_end(state.puzzle, stranded), Tone.BAD, until=Until.NEXT_CHANGE)
    return game
