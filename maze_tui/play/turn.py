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
from maze_tui.rules.modes import Mode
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
            practice, moves = game.board.practice, game.state.moves
            game = judging.obey(game, practice, meant) if practice else _obey(game, meant, settings)
            if settings.coach and game.state.moves > moves:
                game = game.with_help()  # The coach helps by its silence too.
    if game.board.practice or (game.state is before.state and game.pencil is before.pencil):
        return game
    return announce(game.replace(log=game.log.after(Until.NEXT_CHANGE)))


def _obey(game: Game, command: Command, settings: Settings) -> Game:
    match command:
        case Move(route, by_key):
            is_customary = by_key and game.state.puzzle.mode is not Mode.CLASSIC
            return moving.move(game, route, step_back_undoes=is_customary or settings.step_back_undoes)
        case Run(direction):
            return moving.run(game, direction)
        case Click(square):
            return moving.click(game, square)
        case Drag(square):
            return moving.drag(game, square)
        case Action.FOLLOW:
            return moving.follow(game)
        case Action.UNDO:
            return moving.undo(game)
        case Action.REDO:
            return moving.redo(game)
        case Action.UNDO_MOVE:
            return moving.undo_move(game)
        case Action.REDO_MOVE:
            return moving.redo_move(game)
        case Action.RESTART:
            return moving.restart(game)
        case Draw():
            return marking.draw(game, command)
        case Action.END_STROKE:
            return marking.end_stroke(game)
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
            text = "Coach on: it speaks when a win or par slips away. A move made with it counts as help."
            return game.saying(text if settings.coach else "Coach off.")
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
        game = game.replace(hand=Hand(grip=game.hand.grip))
        return game.saying("You win!", Tone.GOOD, "", Until.NEXT_CHANGE)
    if state.lost:
        return game.saying("You lose: no legal move is left.", Tone.BAD, until=Until.NEXT_CHANGE)
    if game.cut_off:
        shown, spoken = events.dead_end(state.puzzle, game.cut_off)
        return game.saying(shown, Tone.BAD, "" if before.cut_off else spoken, Until.NEXT_CHANGE)
    if faults := link_faults(state, game.pencil.links):
        fault = next(fault for fault in LinkFault if fault in faults.values())
        return game.saying(f"Wrong, since {fault.value}.", Tone.WARNING, "", Until.NEXT_CHANGE)
    if whole_route:
        spoken = "" if before.whole_route else "The route is whole: follow walks it."
        return game.saying("The route is whole: f walks it.", Tone.INFO, spoken, Until.NEXT_CHANGE)
    return game


def record_win(game: Game, seconds: float | None, now: datetime) -> Game:
    """The game with the win that has just been played in its record."""
    state, board = game.state, game.board
    if state.puzzle.mode.info.visits_every_square and not board.par:
        board = board.replace(solution=Solution(Status.SOLVED, state.route))  # Every route is as long.
    if board.daily:
        board = board.replace(daily=board.daily.replace(won=True))
    record = game.record.with_win(Win("".join(state.route), state.moves, seconds, now))
    return game.replace(board=board, record=record.with_par(board.par))
