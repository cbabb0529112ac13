"""Par, hints and the coach: the search that a game needs next, and what its answer does to the game."""

from contextlib import suppress

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.coach import Verdict, assess
from maze_tui.engine.reasoning.next_move import first_use_of
from maze_tui.engine.solver import solve
from maze_tui.frozen import Frozen
from maze_tui.messages import events
from maze_tui.play.game import BoardInfo, Game
from maze_tui.play.hints.by_rule import REASON_SECONDS, reasoned_hint
from maze_tui.play.hints.by_search import classic_hint, gem_hint, only_move, take_back
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Advice, Hint, Overlay, Request, Stage
from maze_tui.progress.wins import BoardRecord
from maze_tui.rules.solution import Solution
from maze_tui.rules.state import GameState

SEARCH_SECONDS = 10


class Question(Frozen):
    """A search to run: for par if `solution` is `None`, and otherwise for a verdict on the position."""

    state: GameState
    solution: Solution | None = None
    hint_for: Game | None = None
    """The game, if a hint is wanted."""

    def search(self, budget: Budget) -> "Answer":
        """Run the search. It can take seconds, so the front ends call this in a thread."""
        budget = budget.part(SEARCH_SECONDS)
        if self.solution is None:
            return Answer(self, solve(self.state, budget))
        verdict = assess(self.state, self.solution, budget)
        if self.hint_for is None:
            return Answer(self, verdict)
        return Answer(self, verdict, work_out_hint(self.hint_for, verdict, budget))


class Answer(Frozen):
    question: Question
    finding: Solution | Verdict
    hint: Hint | None = None


def open_question(game: Game, coach_on: bool) -> Question | None:
    """The search that this game is waiting for, if any."""
    state, board, advice = game.state, game.board, game.advice
    if board.solution is None:
        return Question(GameState.begin(state.puzzle))
    if board.unwinnable:
        return None
    if advice.request:
        return Question(state, board.solution, _for_a_hint(game) if advice.request is Request.HINT else None)
    # The coach waits for a move made with it on, so that merely opening a board never counts as help.
    watching = coach_on and game.record.assisted and state.moves and not state.won
    return Question(state, board.solution) if watching and not advice.judged else None


def _for_a_hint(game: Game) -> Game:
    """The game without the parts that no hint depends on, so that a change in those starts no new search."""
    board, record = BoardInfo(lesson=game.board.lesson), BoardRecord(assisted=game.record.assisted)
    advice = Advice(overlay=game.advice.overlay)
    return Game(game.state, board, record, game.pencil, advice=advice, cut_off=game.cut_off)


def ask(game: Game, request: Request) -> Game:
    if game.board.unwinnable:
        return _say_unwinnable(game)
    if request is Request.HINT and game.state.won:
        return game.saying("No hint needed: you have won.")
    if request is Request.HINT and game.is_guessing:
        return game.saying("Hint: keep or drop your guess first.")
    return game.requesting(request)


def receive_answer(game: Game, answer: Answer, coach_on: bool) -> Game:
    """Apply a search's answer. It is dropped if the game has changed since the question."""
    if answer.question != open_question(game, coach_on):
        return game
    if isinstance(answer.finding, Solution):
        return _learn_par(game, answer.finding)
    request = game.advice.request
    game = game.replace(advice=game.advice.replace(request=None, judged=True))
    match request:
        case Request.HINT:
            return _hint(game, answer.hint)
        case Request.BEST_ROUTE:
            return _show_best(game, answer.finding)
        case None:
            return _coach(game, answer.finding)


def _learn_par(game: Game, solution: Solution) -> Game:
    board = game.board.replace(solution=solution)
    record = game.record.with_par(board.par).replace(unwinnable=game.record.unwinnable or board.unwinnable)
    game = game.replace(board=board, record=record)
    if game.board.unwinnable:
        return _say_unwinnable(game.requesting(None))
    text = "Par is unknown: the search found no answer in time. You can still play."
    return game if solution.route else game.saying(text, until=Until.NEXT_CHANGE)


def _hint(game: Game, hint: Hint | None) -> Game:
    if hint is None:
        return game.saying("No hint: the search found no answer in time.", Tone.WARNING)
    if hint.overlay.stage is not Stage.ONLY_MOVE:  # Naming the only legal move is no help.
        game = game.with_help(hint.rule)
    game = game.with_marks(hint.pencil or game.pencil).showing(hint.overlay)
    return game.saying(f"Hint: {hint.text}", Tone.ADVICE, f"Hint: {hint.spoken}")


def _coach(game: Game, verdict: Verdict) -> Game:
    state, good_moves = game.state, verdict.good_moves(game.state)
    mistake = () if good_moves is None else state.path[: good_moves + 2]
    overlay = game.advice.overlay.replace(costly=mistake[-1] if mistake else None)
    is_news = mistake != game.advice.warned_of
    game = game.replace(advice=game.advice.replace(overlay=overlay, warned_of=mistake))
    setback = events.setback(state, verdict)
    return game.saying(f"Coach: {setback}", Tone.ADVICE) if is_news and setback else game


def _show_best(game: Game, verdict: Verdict) -> Game:
    state, sound = game.state, verdict.sound_moves
    if verdict.best is None:
        return game.saying("No best route is known: the search found no answer in time.", Tone.WARNING)
    costly = state.path[sound + 1] if sound is not None and sound < state.moves else None
    game = game.showing(Overlay(costly=costly, best_route=state.restart().follow(verdict.best)))
    # Seeing a best route counts as help, unless the player has already won by one.
    if not game.on_a_best_route:
        game = game.with_help()
    return game.saying(events.review(state, verdict), Tone.ADVICE)


def _say_unwinnable(game: Game) -> Game:
    text = f"This board cannot be won. {events.why_no_route(game.state.puzzle)}".rstrip()
    return game.saying(text, Tone.BAD, until=Until.BOARD_IS_LEFT)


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
    if state.puzzle.mode.info.visits_every_square:
        return reasoned_hint(game, route, taught, budget)
    searched_hint = gem_hint if state.puzzle.mode.info.has_gems else classic_hint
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
