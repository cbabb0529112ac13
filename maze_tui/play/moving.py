"""Moving the marker: by keys, clicks and drags, and back and forth through the history."""

from maze_tui.messages import events
from maze_tui.play.game import Game
from maze_tui.play.history import LONGEST_HISTORY, History, Snapshot
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Advice, Overlay
from maze_tui.progress.wins import is_change_of_mind
from maze_tui.rules.grid import Direction, Route, Square, shared_length
from maze_tui.rules.pencil import Pencil
from maze_tui.rules.state import GameState, IllegalMove, Refusal


def move(game: Game, route: Route, step_back_undoes: bool) -> Game:
    if not step_back_undoes:
        return _move_on(game, route)
    for direction in route:
        state = game.state
        if state.moves and not state.won and state.position.step(direction) == state.path[-2]:
            game = walk(game, state.undo())
        else:
            game = _move_on(game, (direction,))
        if game.state is state:
            break  # The move was refused.
    return game


def _move_on(game: Game, route: Route) -> Game:
    try:
        return walk(game, game.state.follow(route))
    except IllegalMove as error:
        return _refuse(walk(game, error.state), events.illegal(error))


def run(game: Game, direction: Direction) -> Game:
    if direction not in game.state.legal_moves:
        return _move_on(game, (direction,))
    return walk(game, game.state.run(direction, game.pencil.links))


def follow(game: Game) -> Game:
    followed = game.state.run_on(game.pencil.links)
    if followed.moves == game.state.moves:
        return game.saying(events.nothing_to_follow(game.state))
    return jump(game, followed)


def click(game: Game, square: Square) -> Game:
    state = game.state
    if square == state.position:
        has_just_spoken = state.won or any(line.until is Until.NEXT_COMMAND for line in game.log.lines)
        text = "That is you. Drag from here, or click a square next to it."
        return game if has_just_spoken else game.saying(text)
    if square in state.visited:
        kept = state.move_numbers[square]
        return jump(game, state.rewind(kept)).saying(events.took_back(state.moves - kept))
    if state.won:
        return game.saying(events.ALREADY_WON)
    if direction := state.position.direction_to(square):
        return _move_on(game, (direction,))
    return _refuse(game, "Illegal move: that square is not next to you.")


def drag(game: Game, square: Square) -> Game:
    """Go back along the trail, or on in a straight line as far as is legal."""
    state = game.state
    distance = abs(square.row - state.position.row) + abs(square.column - state.position.column)
    # One sweep of the pointer can retrace only a stretch with no detour. Older trail just blocks the way.
    if distance <= state.moves and state.path[-1 - distance] == square:
        return walk(game, state.rewind(state.moves - distance))
    try:
        return walk(game, state.follow(state.position.straight_route_to(square)))
    except IllegalMove as error:
        game = walk(game, error.state)
        if error.reason in (Refusal.LOCKED, Refusal.OUT_OF_ORDER):
            return _refuse(game, events.illegal(error))
        return game  # Whatever else is in the way can be seen, and needs no words.


def restart(game: Game) -> Game:
    if not game.state.moves:
        return game.saying("You are at the start.")
    restarted = jump(game, game.state.restart())
    if game.state.won:
        return restarted.replace(pencil=Pencil())  # The marks would give the route away.
    text = "Back at the start. Undo brings your moves back."
    return restarted.saying(text, spoken=text.replace("Undo", "Redo"))  # The plain game's undo is of moves.


def undo(game: Game) -> Game:
    """Take one step back. Before the history's start, each move is a step."""
    if not game.can_undo:
        return game.saying("Nothing to undo.")
    present, earlier = game.attempt.snapshot, game.history.earlier
    step = earlier[-1] if earlier else Snapshot(present.route[:-1], game.pencil)
    return _restore(game, step, game.history.back(present))


def redo(game: Game) -> Game:
    if not game.history.later:
        return redo_move(game)
    return _restore(game, game.history.later[-1], game.history.forward(game.attempt.snapshot))


def undo_move(game: Game) -> Game:
    return walk(game, game.state.undo()) if game.state.moves else game.saying("Nothing to undo.")


def redo_move(game: Game) -> Game:
    return walk(game, game.state.redo()) if game.state.undone else game.saying("Nothing to redo.")


def walk(game: Game, state: GameState) -> Game:
    """Go on or back along one route. Each move is a step for undo."""
    before = game.state
    if state.moves == before.moves:
        return game
    route = "".join((state if state.moves > before.moves else before).route)
    lengths = range(before.moves, state.moves, 1 if state.moves > before.moves else -1)
    steps = (Snapshot(route[:length], game.pencil) for length in lengths[-LONGEST_HISTORY:])
    return _arrive(game, state, game.history.after(*steps))


def jump(game: Game, state: GameState) -> Game:
    """Go to a position in one step for undo."""
    return _arrive(game, state, game.history.after(game.attempt.snapshot))


def _restore(game: Game, step: Snapshot, history: History) -> Game:
    """Return to a snapshot. Its moves are made again by the rules, and those taken back can be redone."""
    shared = shared_length(game.state.route, step.route)
    try:
        state = game.state.rewind(shared).follow(step.route[shared:])
    except IllegalMove as error:  # The saved history is damaged.
        state = error.state
    if step.pencil != game.pencil:
        game = game.without_hint().requesting(None).replace(pencil=step.pencil)
    if state.path == game.state.path:
        return game.replace(history=history)
    return _arrive(game, state, history)


def _arrive(game: Game, state: GameState, history: History) -> Game:
    """Go to another position, and drop the advice and the messages about the old one."""
    before = game.state
    best_route, warned_of = game.advice.overlay.best_route, game.advice.warned_of
    following_best = best_route and state.moves > before.moves and _begins(best_route.path, state.path)
    overlay = Overlay(best_route=best_route if following_best else None)
    advice = Advice(overlay=overlay, warned_of=warned_of if _begins(state.path, warned_of) else ())
    if is_change_of_mind(before, state):
        game = game.replace(record=game.record.replace(changed_mind=True))
    log = game.log.after(Until.NEXT_COMMAND, Until.NEW_OVERLAY)
    return game.replace(state=state, advice=advice, history=history, log=log)


def _begins(path: tuple[Square, ...], beginning: tuple[Square, ...]) -> bool:
    return path[: len(beginning)] == beginning


def _refuse(game: Game, reason: str) -> Game:
    return game.replace(refusals=game.refusals + 1).saying(reason, Tone.WARNING)
