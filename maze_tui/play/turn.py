"""One turn: a command goes in, and a new game comes out."""

from datetime import datetime

from maze_tui.engine.coach import cut_off
from maze_tui.messages import events
from maze_tui.play import marking, moving
from maze_tui.play.advice import Answer, ask, receive_answer
from maze_tui.play.commands import Action, Click, Command, Drag, Draw, Move, Press, Release, Run, Slide, Tell
from maze_tui.play.game import Game, Hand
from maze_tui.play.hand import interpret
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Overlay, Request
from maze_tui.play.practice import judging
from maze_tui.play.settings import Settings
from maze_tui.progress.wins import Win
from maze_tui.rules.modes import MODES
from maze_tui.rules.pencil import LinkFault, link_faults, pencilled_win
from maze_tui.rules.solution import Solution, Status


def apply(game: Game, command: Command, settings: Settings) -> Game:
    """The game after a command. For `Action.COACH`, the settings are those after the switch."""
    before = game
    if isinstance(command, Answer):
        game = receive_answer(game, command, settings.coach)
    else:
        # A press on the marker may be the rest of a double-click, which must not hide what the first did.
        if not isinstance(command, Slide | Release) and command != Press(game.state.position):
            game = game.replace(log=game.log.after(Until.NEXT_COMMAND))
        hand, commands = interpret(game, command)
        game = game.replace(hand=hand)
        for meant in commands:
            practice = game.board.practice
            game = judging.obey(game, practice, meant) if practice else _obey(game, meant, settings)
    if game.board.practice or (game.state is before.state and game.pencil is before.pencil):
        return game
    return announce(game.replace(log=game.log.after(Until.NEXT_CHANGE)))


def _obey(game: Game, command: Command, settings: Settings) -> Game:
    match command:
        case Move(route, by_key):
            return moving.move(game, settings, route, by_key)
        case Run(direction):
            return moving.run(game, settings, direction)
        case Click(square):
            return moving.click(game, settings, square)
        case Drag(square):
            return moving.drag(game, settings, square)
        case Action.FOLLOW:
            return moving.follow(game, settings)
        case Action.UNDO:
            return moving.undo(game, settings)
        case Action.REDO:
            return moving.redo(game, settings)
        case Action.UNDO_MOVE:
            return moving.undo_move(game, settings)
        case Action.REDO_MOVE:
            return moving.redo_move(game, settings)
        case Action.RESTART:
            return moving.restart(game, settings)
        case Draw():
            return marking.draw(game, command)
        case Action.END_STROKE:
            return marking.end_stroke(game, settings)
        case Action.CLEAR_MARKS:
            return marking.clear(game)
        case Action.BEGIN_GUESS:
            return marking.begin_guess(game)
        case Action.KEEP_GUESS | Action.DROP_GUESS:
            return marking.end_guess(game, keep=command is Action.KEEP_GUESS)
        case Action.HINT:
            return ask(game, Request.HINT)
        case Action.SOLUTION:
            return ask(game, Request.BEST_ROUTE)
        case Action.HIDE_SOLUTION:
            return game.showing(Overlay())
        case Action.COACH:
            game = game.replace(advice=game.advice.replace(judged=False, warned_of=()))
            return game.saying(events.COACH_ON if settings.coach else "Coach off.")
        case Tell(text):
            return game.saying(text)
    return game


def announce(game: Game) -> Game:
    """Say that the game is won, lost, at a dead end, wrongly pencilled or pencilled to its end.

    The log says so for as long as it is true. The plain game prints it only when it becomes true.
    """
    state, before = game.state, game
    whole_route = pencilled_win(state, game.pencil.links) is not None
    game = game.replace(cut_off=cut_off(state), whole_route=whole_route)
    if state.won:
        if game.is_guessing:
            game = game.replace(pencil=game.pencil.kept())
        # The plain game has a line of its own for a win, for which it waits until par is known.
        return game.replace(hand=Hand(grip=game.hand.grip)).saying(
            events.WIN, Tone.GOOD, "", Until.NEXT_CHANGE
        )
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


def record_win(game: Game, seconds: float | None, now: datetime) -> Game:
    """The game with the win that has just been played in its record."""
    state, board = game.state, game.board
    if MODES[state.puzzle.mode].visits_every_square and not board.par:
        board = board.replace(solution=Solution(Status.SOLVED, state.route))  # Every route is as long.
    if board.daily:
        board = board.replace(daily=board.daily.replace(won=True))
    record = game.record.with_win(Win("".join(state.route), state.moves, seconds, now))
    return game.replace(board=board, record=record.with_par(board.par))
