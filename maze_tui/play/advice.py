"""What play wants to know from the solver, and what it does with the answer."""

from typing import NamedTuple

from maze_tui.engine.budget import Budget
from maze_tui.engine.coach import Verdict, assess, simple_reason
from maze_tui.engine.solver import solve
from maze_tui.messages import events, hints
from maze_tui.play.game import Game, Overlay, Request, Tone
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


def open_question(game: Game) -> Question | None:
    state, notes = game.state, game.notes
    if notes.solution is None:
        return Question(GameState.begin(state.puzzle))
    watching = notes.coach and state.moves and not state.won
    if (notes.request or watching) and not (notes.verdict or notes.unwinnable):
        return Question(state, notes.solution)
    return None


def receive_answer(game: Game, answer: Answer) -> Game:
    """Take in an answer, unless the game has moved on since it was asked for."""
    if answer.question != open_question(game):
        return game
    if isinstance(answer.finding, Solution):
        return _fulfil(_learn_par(game, answer.finding))
    game = game.noting(verdict=answer.finding)
    return _fulfil(game) if game.notes.request else _coach(game, answer.finding)


def _learn_par(game: Game, solution: Solution) -> Game:
    game = game.noting(solution=solution)
    if game.notes.unwinnable:
        return game.noting(request=None).saying(events.UNWINNABLE, Tone.BAD)
    return game if solution.route else game.saying(events.PAR_UNKNOWN)


def ask(game: Game, request: Request) -> Game:
    if game.notes.unwinnable:
        return game.saying(events.UNWINNABLE, Tone.BAD)
    if request is Request.HINT and game.state.won:
        return game.saying("No hint needed: you have won.")
    return _fulfil(game.noting(request=request))


def _fulfil(game: Game) -> Game:
    request, verdict = game.notes.request, game.notes.verdict
    if not (request and verdict):
        return game
    return (_hint if request is Request.HINT else _show_best)(game.noting(request=None), verdict)


def _hint(game: Game, verdict: Verdict) -> Game:
    state, route = game.state, verdict.finish.route
    if not (sentences := hints.hint(state, verdict, simple_reason(state, route[0]) if route else None)):
        return game.saying(events.NO_HINT, Tone.WARNING)
    marks = Overlay(state.position.step(route[0]) if route else None, _end_of(_mistake(state, verdict)))
    return game.noting(marks=marks, assisted=True).saying(f"Hint: {sentences}", Tone.ADVICE)


def _coach(game: Game, verdict: Verdict) -> Game:
    mistake, setback = _mistake(game.state, verdict), hints.setback(game.state, verdict)
    game = game.noting(marks=game.notes.marks._replace(costly=_end_of(mistake)))
    if mistake == game.notes.warned_of or not setback:
        return game
    return game.noting(warned_of=mistake).saying(f"Coach: {setback}", Tone.ADVICE)


def _show_best(game: Game, verdict: Verdict) -> Game:
    state = game.state
    if verdict.best is None:
        return game.saying(events.NO_BEST_ROUTE, Tone.WARNING)
    marks = Overlay(None, _end_of(_through(state, verdict.sound_moves)), state.restart().follow(verdict.best))
    # There is nothing to learn from a best route after finding one.
    assisted = game.notes.assisted or not game.won_at_par
    return game.noting(marks=marks, assisted=assisted).saying(hints.review(state, verdict), Tone.ADVICE)


def _mistake(state: GameState, verdict: Verdict) -> tuple[Square, ...]:
    """The path as far as the move that lost the game, or else the one that lost par."""
    return _through(state, verdict.winnable_moves) or _through(state, verdict.sound_moves)


def _through(state: GameState, good_moves: int | None) -> tuple[Square, ...]:
    return () if good_moves is None or good_moves == state.moves else state.path[: good_moves + 2]


def _end_of(path: tuple[Square, ...]) -> Square | None:
    return path[-1] if path else None
