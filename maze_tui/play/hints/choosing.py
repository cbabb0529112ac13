"""Chooses which kind of hint is due."""

from contextlib import suppress

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.coach import Verdict
from maze_tui.engine.reasoning.next_move import first_use_of
from maze_tui.messages import events
from maze_tui.play.game import Game
from maze_tui.play.hints.by_rule import REASON_SECONDS, reasoned_hint
from maze_tui.play.hints.by_search import classic_hint, gem_hint, only_move, take_back
from maze_tui.play.overlay import Hint, Stage
from maze_tui.rules.modes import MODES


def work_out_hint(game: Game, verdict: Verdict, budget: Budget) -> Hint | None:
    """The next step for this position, or `None` if the search found no route. It can take seconds."""
    state, route, lesson, taught = game.state, verdict.finish.route, game.board.lesson, None
    if not (game.record.assisted or hint_would_help(game)):
        return only_move(state)
    if events.setback(state, verdict):
        return take_back(state, verdict, budget.part(REASON_SECONDS))
    if not route:
        return None
    if lesson and lesson.rule:
        with suppress(OutOfBudget):
            taught = first_use_of(lesson.rule, state, game.pencil, budget)
    if _only_move_comes_first(game) and not taught:
        return only_move(state)
    if MODES[state.puzzle.mode].visits_every_square:
        return reasoned_hint(game, route, taught, budget)
    searched_hint = gem_hint if MODES[state.puzzle.mode].has_marked_squares else classic_hint
    return searched_hint(state, game.advice.overlay.stage, route, budget.part(REASON_SECONDS))


def hint_would_help(game: Game) -> bool:
    """Whether a hint asked for now could mark the board as assisted. It needs no search."""
    if game.state.won or game.board.unwinnable or game.is_guessing:
        return False
    return game.board.lesson is not None or not _only_move_comes_first(game)


def _only_move_comes_first(game: Game) -> bool:
    """Whether this is the first hint at a square with one legal move, and no dead end is announced."""
    first_step = game.advice.overlay.stage is Stage.NONE
    return first_step and len(game.state.legal_moves) == 1 and not game.cut_off
