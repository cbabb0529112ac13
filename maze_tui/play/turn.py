"""One turn: a command goes in, and a new game comes out."""

from maze_tui.engine.coach import cut_off
from maze_tui.messages import events
from maze_tui.play.advice import Answer, ask, receive_answer
from maze_tui.play.commands import (
    Action,
    Click,
    Command,
    Drag,
    Draw,
    Move,
    Press,
    Release,
    Run,
    Slide,
    Switch,
    Tell,
)
from maze_tui.play.game import Game
from maze_tui.play.hand import interpret
from maze_tui.play.history import History
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Advice, Overlay, Request
from maze_tui.play.settings import Settings
from maze_tui.rules.grid import Direction, Route, Square
from maze_tui.rules.pencil import LinkFault, Pencil, link_faults, pencilled_win
from maze_tui.rules.records import MOST_STARS, Win, is_change_of_mind
from maze_tui.rules.state import GameState, IllegalMove, Refusal

GAMES_REMEMBERED = 10


def start(game: Game, greeting: str = "") -> Game:
    """The game with whatever a player should hear first."""
    return _announce(game.saying(greeting, until=Until.NEXT_CHANGE) if greeting else game)


def apply(game: Game, command: Command, settings: Settings) -> Game:
    """The game after a command. For `Action.COACH`, the settings are those after the switch."""
    before = game
    if isinstance(command, Answer):
        game = receive_answer(game, command, settings.coach)
    else:
        # A press on the marker may be the rest of a double-click, which must not hide what the first did.
        if not isinstance(command, Slide | Release) and command != Press(game.state.position):
            game = game._replace(log=game.log.after(Until.NEXT_COMMAND))
        game, commands = interpret(game, command)
        for meant in commands:
            game = _obey(game, meant, settings)
    changed = game.state is not before.state or game.pencil is not before.pencil
    if changed and not leaves_board(before, command):
        return _announce(game._replace(log=game.log.after(Until.NEXT_CHANGE), left_behind=()))
    return game


def leaves_board(game: Game, command: Command) -> bool:
    """Whether the command leads to another game."""
    return isinstance(command, Switch) or (command is Action.UNDO and bool(game.left_behind))


def _obey(game: Game, command: Command, settings: Settings) -> Game:
    state = game.state
    match command:
        case Move(route):
            return _move_or_step_back(game, settings, route)
        case Run(direction):
            return _run(game, settings, direction)
        case Action.FOLLOW:
            followed = state.run_on(game.pencil.links)
            if followed.moves == state.moves:
                return game.saying(events.nothing_to_follow(state))
            return _go(game, settings, followed, as_one=True)
        case Click(square):
            return _click(game, settings, square)
        case Drag(square):
            return _drag(game, settings, square)
        case Draw():
            return _draw(game, command)
        case Action.END_STROKE:
            return _end_stroke(game, settings)
        case Action.CLEAR_MARKS:
            return _clear_marks(game)
        case Action.UNDO if game.left_behind:
            *older, earlier = game.left_behind
            log = earlier.log.after(Until.NEXT_COMMAND)
            log = log if older else log.without(events.WAY_BACK)
            earlier = earlier._replace(log=log, left_behind=tuple(older))
            return earlier.saying("Back to the board you left.")
        case Action.UNDO if state.moves or game.history.done:
            return _undo(game, settings)
        case Action.UNDO_MOVE if state.moves:
            return _go(game, settings, state.undo())
        case Action.UNDO | Action.UNDO_MOVE:
            return game.saying("Nothing to undo.")
        case Action.REDO:
            return _redo(game, settings) if game.can_redo else game.saying("Nothing to redo.")
        case Action.RESTART:
            return _restart(game, settings)
        case Action.HINT:
            return ask(game, Request.HINT)
        case Action.SOLUTION:
            return ask(game, Request.BEST_ROUTE)
        case Action.HIDE_SOLUTION:
            return game.showing(Overlay())
        case Action.COACH:
            game = game._replace(advice=game.advice._replace(judged=False, warned_of=()))
            return game.saying(events.COACH_ON if settings.coach else "Coach off.")
        case Tell(text):
            return game.saying(text)
        case Switch(other) if other.state == state and other.pencil == game.pencil:
            # It is the game that was on show, so no board is left, and undo goes on as before.
            return other._replace(history=game.history, left_behind=game.left_behind)
        case Switch(other):
            left_behind = (*game.left_behind, game._replace(left_behind=(), pen=None))[-GAMES_REMEMBERED:]
            other = other._replace(left_behind=left_behind)
            # After a win nothing was lost, so there is no need to say so.
            return other if state.won else other.saying(events.WAY_BACK, until=Until.NEXT_CHANGE)
    return game


# Moves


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


def _click(game: Game, settings: Settings, square: Square) -> Game:
    state = game.state
    if square == state.position:
        has_just_spoken = state.won or any(line.until is Until.NEXT_COMMAND for line in game.log.lines)
        return game if has_just_spoken else game.saying(events.ON_THE_MARKER)
    if square in state.visited:
        kept = state.move_numbers[square]
        return _go(game, settings, state.rewind(kept)).saying(events.took_back(state.moves - kept))
    if direction := state.position.direction_to(square):
        return _move(game, settings, (direction,))
    return _refuse(game, events.NOT_ADJACENT)


def _drag(game: Game, settings: Settings, square: Square) -> Game:
    """Go back along the trail, or on in a straight line as far as is legal."""
    state = game.state
    distance = abs(square.row - state.position.row) + abs(square.column - state.position.column)
    # One sweep of the pointer can retrace only a stretch with no detour. Older trail just blocks the way.
    if distance <= state.moves and state.path[-1 - distance] == square:
        return _go(game, settings, state.rewind(state.moves - distance))
    try:
        return _go(game, settings, state.follow(state.position.straight_route_to(square)))
    except IllegalMove as error:
        # Whatever else is in the way can be seen, and needs no words.
        game = _go(game, settings, error.state)
        return (
            _refuse(game, events.illegal(error))
            if error.reason in (Refusal.LOCKED, Refusal.OUT_OF_ORDER)
            else game
        )


def _refuse(game: Game, reason: str) -> Game:
    return game._replace(refusals=game.refusals + 1).saying(reason, Tone.WARNING)


def _go(game: Game, settings: Settings, state: GameState, as_one: bool = False) -> Game:
    """Go to a position, and forget what was only true of the last one. Undo takes `as_one` back whole."""
    before = game.state
    if state.path == before.path:
        return game
    best_route, warned_of = game.advice.overlay.best_route, game.advice.warned_of
    following_best = best_route and state.moves > before.moves and _begins(best_route.path, state.path)
    advice = Advice(
        overlay=Overlay(best_route=best_route if following_best else None),
        warned_of=warned_of if _begins(state.path, warned_of) else (),
    )
    if is_change_of_mind(before, state):
        game = game._replace(record=game.record._replace(changed_mind=True))
    if settings.coach and state.moves > before.moves:
        # The coach helps by its silence too.
        game = game.with_help()
    history, log = game.history.after_moves(before, state, as_one), game.log
    return game._replace(
        state=state, advice=advice, history=history, log=log.after(Until.NEXT_COMMAND, Until.NEW_OVERLAY)
    )


def _begins(path: tuple[Square, ...], beginning: tuple[Square, ...]) -> bool:
    return path[: len(beginning)] == beginning


# Marks


def _draw(game: Game, draw: Draw) -> Game:
    pencil = game.pencil
    for edge in filter(game.state.puzzle.has_edge, draw.edges):
        pencil = pencil.toggled(draw.mark, edge)
    if pencil == game.pencil:
        return game
    # A stroke goes into the history once, as it begins.
    history = game.history if game.stroke else game.history.after_marks(game.pencil)
    return _set_marks(game, pencil)._replace(history=history, stroke=draw.in_stroke)


def _end_stroke(game: Game, settings: Settings) -> Game:
    """A stroke that leaves the whole route pencilled in walks it."""
    if not game.stroke:
        return game
    game, history = game._replace(stroke=False), game.history
    if history.done[-1] == game.pencil:  # It has rubbed itself out again.
        return game._replace(history=history._replace(done=history.done[:-1]))
    won = pencilled_win(game.state, game.pencil.links)
    return _go(game, settings, won, as_one=True) if won else game


def _clear_marks(game: Game) -> Game:
    if any(game.pencil):
        cleared = _set_marks(game, Pencil())._replace(history=game.history.after_marks(game.pencil))
        return cleared.saying("Marks cleared. Clear again to bring them back.")
    earlier = [entry for entry in game.history.done if isinstance(entry, Pencil)]
    if earlier:
        return game.with_marks(earlier[-1]).saying("The marks are back.")
    return game.saying("There are no marks to clear.")


def _set_marks(game: Game, pencil: Pencil) -> Game:
    # A hint that built on a mark is no longer true without it.
    if game.pencil.links - pencil.links or game.pencil.crosses - pencil.crosses:
        game = _without_hint(game)
    return game._replace(pencil=pencil)


def _without_hint(game: Game) -> Game:
    return game.showing(Overlay(best_route=game.advice.overlay.best_route))


# Undo and redo


def _undo(game: Game, settings: Settings) -> Game:
    history, entry = game.history.undo(game.pencil)
    if isinstance(entry, Pencil):
        return _without_hint(game)._replace(pencil=entry, history=history)
    return _go(game, settings, game.state.rewind(game.state.moves - entry))._replace(history=history)


def _redo(game: Game, settings: Settings) -> Game:
    history, entry = game.history.redo(game.pencil)
    if isinstance(entry, Pencil):
        return _without_hint(game)._replace(pencil=entry, history=history)
    state = game.state
    for _ in range(entry):
        state = state.redo()
    return _go(game, settings, state)._replace(history=history)


def _restart(game: Game, settings: Settings) -> Game:
    if not game.state.moves:
        return game.saying("You are at the start.")
    restarted = _go(game, settings, game.state.restart())
    if game.state.won:
        return restarted._replace(pencil=Pencil(), history=History())  # The marks would give the route away.
    return restarted.saying("Back at the start. Redo brings your moves back.")


# What a change brings


def _announce(game: Game) -> Game:
    """Say that the game is won, lost, at a dead end, wrongly pencilled or pencilled to its end.

    The log says so for as long as it is true. The plain game prints it only when it becomes true.
    """
    state, before = game.state, game
    whole_route = pencilled_win(state, game.pencil.links) is not None
    game = game._replace(cut_off=cut_off(state), whole_route=whole_route)
    if state.won:
        return _won(game)
    game = game._replace(win=None)
    if state.lost:
        return game.saying(events.LOSS, Tone.BAD, until=Until.NEXT_CHANGE)
    if game.cut_off:
        shown, spoken = events.dead_end(state.puzzle, game.cut_off)
        return game.saying(shown, Tone.BAD, "" if before.cut_off else spoken, Until.NEXT_CHANGE)
    if faults := link_faults(state, game.pencil.links):
        fault = next(fault for fault in LinkFault if fault in faults.values())
        return game.saying(f"Wrong, since {fault.value}.", Tone.WARNING, "", Until.NEXT_CHANGE)
    if whole_route:
        spoken = "" if before.whole_route else events.WHOLE_ROUTE_SPOKEN
        return game.saying(events.WHOLE_ROUTE, Tone.INFO, spoken, Until.NEXT_CHANGE)
    return game


def _won(game: Game) -> Game:
    """The game with its win judged and announced. The controller adds the time to the win later."""
    moves, record = game.state.moves, game.record
    win = game.win or record.allowing(Win(MOST_STARS if game.on_a_best_route else 1, moves, None, False))
    spoken = events.win(moves, game.board.par, record.personal_best, record.assisted)
    return game._replace(pen=None, win=win).saying(events.WIN, Tone.GOOD, spoken, Until.NEXT_CHANGE)
