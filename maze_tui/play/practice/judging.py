"""What a command does in practice, where the player makes one mark and it is judged."""

from maze_tui.engine.reasoning.practice import what_it_breaks
from maze_tui.engine.reasoning.steps import Step
from maze_tui.messages import events, hints
from maze_tui.messages import practice as words
from maze_tui.play.commands import Action, Command, Draw, Tell
from maze_tui.play.game import Game, Hand
from maze_tui.play.hints.by_rule import drawing_of, where_to_look, with_mistake
from maze_tui.play.log import Tone, Until
from maze_tui.play.overlay import Hint, Overlay
from maze_tui.play.practice.round import Outcome, Practice
from maze_tui.rules.grid import Edge, edges_along
from maze_tui.rules.pencil import Mark, Pencil


def obey(game: Game, practice: Practice, command: Command) -> Game:
    easiest = practice.steps[0]
    match command:
        case Action.END_STROKE | Action.COACH:
            return game
        case Tell(text):
            return game.saying(text)
        case Action.HINT | Action.SOLUTION if game.overlay.wrong:
            pencil, log = game.pencil.without(game.overlay.wrong), game.log.after(Until.NEXT_CHANGE)
            game = game.replace(pencil=pencil, log=log)
            return _explain(game, easiest, "Answer: ")
        case _ if practice.outcome:
            done = "This position is done"
            return game.saying(f"{done}: Enter goes on.", spoken=f"{done}: type next.")
        case Draw(mark, [edge, *_]):
            # The stroke ends here, so that the rest of a drag marks nothing.
            pen = game.hand.pen and game.hand.pen.replace(lowered=False)
            return _judge(game.replace(hand=Hand(pen)), practice, mark, edge)
        case Action.HINT if not practice.hinted:
            overlay = where_to_look(game.state, [easiest])
            hint = Hint.of(game.state, lambda names: hints.nudge([easiest], names), overlay)
            return _show(_with(game, practice.replace(hinted=True)), hint, "Hint: ")
        case Action.HINT | Action.SOLUTION:
            game = _end(game, practice, Outcome.MISSED)
            return _explain(game, easiest, "Hint: " if command is Action.HINT else "Answer: ")
    return game.saying("In practice you make one mark, and the marker stays put.")


def _judge(game: Game, practice: Practice, mark: Mark, edge: Edge) -> Game:
    puzzle, judged = game.state.puzzle, frozenset([edge])
    if not puzzle.has_edge(edge):
        return game.saying(events.no_mark_there(puzzle, mark, edge), Tone.WARNING)
    if edge in game.pencil.edges:
        return game.saying("That way is marked already, and the marks given stay.", Tone.WARNING)
    step = next((step for step in practice.steps if edge in step.decided), None)
    if (edge in edges_along(puzzle.start, practice.route)) != (mark is Mark.LINK):
        return _explain_mistake(_end(game, practice, Outcome.MISSED), mark, edge, step)
    if not step:
        # It is only shown, since the position must stay as it was dealt.
        overlay = game.advice.overlay.replace(shown=Pencil().toggled(mark, edge), right=judged)
        game = game.replace(advice=game.advice.replace(overlay=overlay))
        rule = practice.round.rule.label
        return game.saying(f"True, but that takes more than the {rule} rule. Try another.", Tone.WARNING)
    game = _end(game, practice, Outcome.RIGHT_AFTER_A_HINT if practice.hinted else Outcome.FOUND)
    verdict = words.RIGHT_AFTER_A_HINT if practice.hinted else words.RIGHT
    return _explain(game.saying(verdict, Tone.GOOD, until=Until.NEXT_CHANGE), step, right=judged)


def _explain(game: Game, step: Step, label: str = "", right: frozenset[Edge] = frozenset()) -> Game:
    """Show a step's argument, with its marks drawn in."""
    overlay = drawing_of(game.state, [step]).replace(right=right)
    game = game.replace(pencil=game.pencil.adding(step.used, step.unused))
    return _show(game, Hint.of(game.state, lambda names: hints.argument([step], names), overlay), label)


def _explain_mistake(game: Game, mark: Mark, edge: Edge, step: Step | None) -> Game:
    """Keep a wrong mark, and show what it breaks, or else the `step` that decides its way."""
    state, overlay = game.state, Overlay(wrong=frozenset([edge]))
    breach = what_it_breaks(state, game.pencil, mark, edge)
    game = game.replace(pencil=game.pencil.toggled(mark, edge))
    if breach:
        hint = Hint.of(state, lambda names: words.wrong(mark, breach, names), with_mistake(overlay, breach))
        game = game.showing(hint.overlay).saying(hint.text, Tone.BAD, hint.spoken, Until.NEXT_CHANGE)
    else:
        verdict = words.off_the_route(mark, is_explained=step is not None)
        game = game.showing(overlay).saying(verdict, Tone.BAD, until=Until.NEXT_CHANGE)
    if step and not breach:
        overlay = drawing_of(state, [step]).replace(wrong=overlay.wrong)
        return _show(game, Hint.of(state, lambda names: hints.argument([step], names), overlay))
    return game.saying("Ask for a hint to see a mark that the rule proves.", until=Until.NEXT_CHANGE)


def _show(game: Game, hint: Hint, label: str = "") -> Game:
    shown, spoken = (label + hints.paragraph(text) if label else text for text in (hint.text, hint.spoken))
    return game.showing(hint.overlay).saying(shown, Tone.ADVICE, spoken)


def _end(game: Game, practice: Practice, outcome: Outcome) -> Game:
    return _with(game, practice.replace(outcome=outcome)).replace(hand=Hand())


def _with(game: Game, practice: Practice) -> Game:
    return game.replace(board=game.board.replace(practice=practice))
