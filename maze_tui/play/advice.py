"""What play wants to know from the solver, and what it does with the answer."""

from typing import NamedTuple

from maze_tui.engine.budget import Budget
from maze_tui.engine.coach import Reason, Verdict, Why, assess, simple_reason
from maze_tui.engine.solver import solve
from maze_tui.messages import events, hints
from maze_tui.play.game import Game, Overlay, Request
from maze_tui.play.log import Tone
from maze_tui.rules.grid import Square
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

SEARCH_SECONDS = 10


class Question(NamedTuple):
    """With no solution yet, the question is par. With one, it is how the game stands."""

    state: GameState
    solution: Solution | None = None

    def search(self, budget: Budget) -> "Answer":
        """This may take a while, so the front end runs it on the side."""
        if self.solution is None:
            return Answer(self, solve(self.state, budget))
        return Answer(self, assess(self.state, self.solution, budget))


class Answer(NamedTuple):
    question: Question
    finding: Solution | Verdict


def open_question(game: Game, coach: bool) -> Question | None:
    state, board, advice = game.state, game.board, game.advice
    if board.solution is None:
        return Question(GameState.begin(state.puzzle))
    # The coach says nothing until a move has been made with it: to open a board is no help.
    watching = coach and game.record.assisted and state.moves and not state.won
    if (advice.request or watching) and not (advice.verdict or board.unwinnable):
        return Question(state, board.solution)
    return None


def receive_answer(game: Game, answer: Answer, coach: bool) -> Game:
    """Take in an answer, unless the game has moved on since it was asked for."""
    if answer.question != open_question(game, coach):
        return game
    if isinstance(answer.finding, Solution):
        return _fulfil(_learn_par(game, answer.finding))
    game = game._replace(advice=game.advice._replace(verdict=answer.finding))
    return _fulfil(game) if game.advice.request else _coach(game, answer.finding)


def _learn_par(game: Game, solution: Solution) -> Game:
    game = game._replace(board=game.board._replace(solution=solution))
    if game.board.unwinnable:
        return game.requesting(None).saying(events.UNWINNABLE, Tone.BAD)
    return game if solution.route else game.saying(events.PAR_UNKNOWN)


def ask(game: Game, request: Request) -> Game:
    if game.board.unwinnable:
        return game.saying(events.UNWINNABLE, Tone.BAD)
    if request is Request.HINT and game.state.won:
        return game.saying("No hint needed: you have won.")
    return _fulfil(game.requesting(request))


def _fulfil(game: Game) -> Game:
    request, verdict = game.advice.request, game.advice.verdict
    if not (request and verdict):
        return game
    game = game.requesting(None)
    return _hint(game, verdict) if request is Request.HINT else _show_best(game, verdict)


def _hint(game: Game, verdict: Verdict) -> Game:
    state, route = game.state, verdict.finish.route
    reason = simple_reason(state, route[0]) if route else None
    if not (sentences := hints.hint(state, verdict, reason)):
        return game.saying(events.NO_HINT, Tone.WARNING)
    overlay = Overlay(state.position.step(route[0]) if route else None, _end_of(_mistake(state, verdict)))
    if reason != Reason(Why.ONLY_MOVE) or hints.setback(state, verdict):
        game = game.with_help()
    return game.showing(overlay).saying(f"Hint: {sentences}", Tone.ADVICE)


def _coach(game: Game, verdict: Verdict) -> Game:
    mistake, setback = _mistake(game.state, verdict), hints.setback(game.state, verdict)
    game = game.showing(game.advice.overlay._replace(costly=_end_of(mistake)))
    if mistake == game.advice.warned_of or not setback:
        return game
    game = game._replace(advice=game.advice._replace(warned_of=mistake))
    return game.saying(f"Coach: {setback}", Tone.ADVICE)


def _show_best(game: Game, verdict: Verdict) -> Game:
    state = game.state
    if verdict.best is None:
        return game.saying(events.NO_BEST_ROUTE, Tone.WARNING)
    costly = _end_of(_through(state, verdict.sound_moves))
    game = game.showing(Overlay(costly=costly, best_route=state.restart().follow(verdict.best)))
    # There is nothing to learn from a best route after finding one.
    if not game.on_a_best_route:
        game = game.with_help()
    return game.saying(hints.review(state, verdict), Tone.ADVICE)


def _mistake(state: GameState, verdict: Verdict) -> tuple[Square, ...]:
    """The path as far as the move that lost the game, or else the one that lost par."""
    return _through(state, verdict.winnable_moves) or _through(state, verdict.sound_moves)


def _through(state: GameState, good_moves: int | None) -> tuple[Square, ...]:
    return () if good_moves is None or good_moves == state.moves else state.path[: good_moves + 2]


def _end_of(path: tuple[Square, ...]) -> Square | None:
    return path[-1] if path else None
