"""Changing the pencil marks: strokes, clearing, and guesses."""

from maze_tui.messages import events
from maze_tui.play.commands import Draw
from maze_tui.play.game import Game
from maze_tui.play.history import History
from maze_tui.play.log import Tone
from maze_tui.play.moving import jump
from maze_tui.play.settings import Settings
from maze_tui.rules.pencil import Pencil, pencilled_win


def draw(game: Game, command: Draw) -> Game:
    pencil, state = game.pencil, game.state
    for edge in command.edges:
        if not state.puzzle.has_edge(edge):
            game = game.saying(events.no_mark_there(state.puzzle, command.mark, edge), Tone.WARNING)
            continue
        pencil = pencil.toggled(command.mark, edge)
        if any(square in state.visited and square != state.position for square in edge.squares):
            game = game.saying(events.MARK_ON_THE_TRAIL, spoken="")
    if pencil == game.pencil:
        return game
    if game.hand.in_stroke:
        # A stroke is one step, so it is made again from where it began. One that rubs itself out is none.
        *earlier, beginning = game.history.earlier
        start = game.progress.replace(pencil=beginning.pencil, history=History(tuple(earlier)))
    else:
        start = game.progress
    progress = start.stepping_to(game.state, pencil)
    hand = game.hand.replace(in_stroke=command.in_stroke and progress is not start)
    return _keeping_true(game, pencil).with_progress(progress).replace(hand=hand)


def end_stroke(game: Game, settings: Settings) -> Game:
    """A stroke that leaves the whole route pencilled in walks it."""
    won = pencilled_win(game.state, game.pencil.links) if game.hand.in_stroke else None
    game = game.ending_stroke()
    return jump(game, settings, won) if won else game


def clear(game: Game) -> Game:
    if not game.pencil.edges:
        return game.saying("There are no marks to clear.")
    cleared = game.without_hint().with_marks(game.pencil.without(game.pencil.edges))
    return cleared.saying("Marks cleared. Undo brings them back.", spoken="Marks cleared.")


def begin_guess(game: Game) -> Game:
    if game.state.won:
        return game.saying(events.ALREADY_WON)
    if game.is_guessing:
        return game.saying("A guess is under way already: keep it, or drop it.")
    # A hint that is on show, or on its way, knows nothing of the guess.
    game = game.without_hint().requesting(None)
    return game.with_marks(game.pencil.replace(before_guess=game.pencil)).saying(
        events.GUESS_BEGUN, spoken=events.GUESS_BEGUN_SPOKEN
    )


def end_guess(game: Game, keep: bool) -> Game:
    before = game.pencil.before_guess
    if before is None:
        return game.saying("No guess is under way.")
    game = game.without_hint()
    if keep:
        return game.with_marks(game.pencil.kept()).saying("Guess kept.")
    return game.with_marks(before).saying("Guess dropped: the marks are as they were.")


def _keeping_true(game: Game, pencil: Pencil) -> Game:
    """The game without its hint, if a mark that the hint may have built on is not among these."""
    is_kept = game.pencil.links <= pencil.links and game.pencil.crosses <= pencil.crosses
    return game if is_kept else game.without_hint()
