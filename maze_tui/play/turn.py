"""One turn: a command goes in, and a new game comes out."""

from dataclasses import replace
from typing import assert_never

from maze_tui import messages
from maze_tui.engine.dead_ends import cut_off
from maze_tui.play.commands import Action, Click, Command, Move, Switch
from maze_tui.play.game import Game, Notes, Tone
from maze_tui.rules.grid import Route, Square
from maze_tui.rules.state import GameState, IllegalMove

GAMES_REMEMBERED = 10


def start(state: GameState, notes: Notes) -> Game:
    """A game at this position, with whatever a player should hear first."""
    game = Game(state, notes)
    if notes.unwinnable:
        game = game.saying(messages.UNWINNABLE, Tone.BAD)
    return _announce(game)


def apply(game: Game, command: Command) -> Game:
    game = game.noting(current=0)
    state = game.state
    match command:
        case Move(route):
            return _move(game, route)
        case Click(square):
            return _click(game, square)
        case Action.UNDO if game.left_behind:
            earlier = replace(game.left_behind[-1], left_behind=game.left_behind[:-1])
            return earlier.noting(current=0).saying("Back to the board you left.")
        case Action.UNDO:
            return _go(game, state.undo()) if state.moves else game.saying("Nothing to undo.")
        case Action.REDO:
            return _go(game, state.redo()) if state.undone else game.saying("Nothing to redo.")
        case Action.RESTART if state.moves:
            return _go(game, state.restart()).saying("Back at the start. Redo brings your moves back.")
        case Action.RESTART:
            return game.saying("You are at the start.")
        case Switch(other):
            left_behind = (*game.left_behind, replace(game, left_behind=()))[-GAMES_REMEMBERED:]
            return replace(other, left_behind=left_behind).saying("Undo returns to the board you left.")
        case _:
            assert_never(command)


def _move(game: Game, route: Route) -> Game:
    try:
        return _go(game, game.state.follow(route))
    except IllegalMove as error:
        game = _go(game, error.state)
        return game.saying(messages.illegal(error), Tone.WARNING)


def _click(game: Game, square: Square) -> Game:
    if direction := game.state.position.direction_to(square):
        return _move(game, (direction,))
    return game.saying(messages.NOT_ADJACENT, Tone.WARNING)


def _go(game: Game, state: GameState) -> Game:
    return game if state.path == game.state.path else _announce(Game(state, game.notes))


def _announce(game: Game) -> Game:
    """Say what a new position brings: a win, a loss, or a dead end that was not there before."""
    state, known = game.state, game.notes.cut_off
    stranded = cut_off(state)
    game = game.noting(cut_off=stranded)
    if state.won:
        return game.saying(messages.win(state.moves, game.notes.par), Tone.GOOD)
    if state.lost:
        return game.saying(messages.LOSS, Tone.BAD)
    if stranded and not known:
        return game.saying(messages.dead_end(state.puzzle, stranded), Tone.BAD)
    return game
