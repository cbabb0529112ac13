"""Changing the pencil marks: strokes, clearing, and guesses."""

from maze_tui.messages import events
from maze_tui.play.commands import Draw
from maze_tui.play.game import Game
from maze_tui.play.history import History
from maze_tui.play.log import Tone
from maze_tui.play.moving import jump
from maze_tui.rules.pencil import pencilled_win


def draw(game: Game, command: Draw) -> Game:
    pencil, state = game.pencil, game.state
    for edge in command.edges:
        if not state.puzzle.has_edge(edge):
            game = game.saying(events.no_mark_there(state.puzzle, command.mark, edge), Tone.WARNING)
            continue
        pencil = pencil.toggled(command.mark, edge)
        if any(square in state.visited and square != state.position for square in edge.squares):
            game = game.saying("A mark beside your trail is hidden until you go back.", spoken="")
    if pencil == game.pencil:
        return game
    if game.hand.in_stroke:
        # A whole stroke is one step for undo, so the step that it has made so far is replaced.
        *earlier, beginning = game.history.earlier
        start = game.attempt.replace(pencil=beginning.pencil, history=History(tuple(earlier)))
    else:
        start = game.attempt
    attempt = start.stepping_to(game.state, pencil)
    hand = game.hand.replace(in_stroke=command.in_stroke and attempt is not start)
    if not (game.pencil.links <= pencil.links and game.pencil.crosses <= pencil.crosses):
        game = game.without_hint()  # The hint may rest on a mark that has been rubbed out.
    return game.with_attempt(attempt).replace(hand=hand)


def end_stroke(game: Game) -> Game:
    """A stroke that leaves the whole route pencilled in walks it."""
    won = pencilled_win(game.state, game.pencil.links) if game.hand.in_stroke else None
    game = game.ending_stroke()
    return jump(game, won) if won else game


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
    game = game.with_marks(game.pencil.replace(before_guess=game.pencil))
    begun = "Marks from now on are tentative."
    return game.saying(begun, spoken=f"{begun} Type keep or drop to end the guess.")


def end_guess(game: Game, keep: bool) -> Game:
    before = game.pencil.before_guess
    if before is None:
        return game.saying("No guess is under way.")
    game = game.without_hint()
    if keep:
        return game.with_marks(game.pencil.kept()).saying("Guess kept.")
    return game.with_marks(before).saying("Guess dropped: the marks are as they were.")
