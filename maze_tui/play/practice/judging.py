"""What a command does in practice, where the player makes one mark and it is judged."""

from dataclasses import replace

from maze_tui.engine.reasoning.steps import Step
from maze_tui.messages import events
from maze_tui.messages import practice as words
from maze_tui.messages.hints import paragraph
from maze_tui.messages.words import sentence
from maze_tui.play.commands import Action, Command, Draw, Tell
from maze_tui.play.game import Game, Hand
from maze_tui.play.hints import argument, where_to_look
from maze_tui.play.log import Tone, Until
from maze_tui.play.practice.round import Practice
from maze_tui.rules.grid import Edge, edges_along
from maze_tui.rules.pencil import Mark


def obey(game: Game, practice: Practice, command: Command) -> Game:
    match command:
        case Action.END_STROKE | Action.COACH:
            return game
        case Tell(text):
            return game.saying(text)
        case _ if practice.found is not None:
            return game.saying(words.ENDED, spoken=words.ENDED_SPOKEN)
        case Draw(mark, [edge, *_]):
            # The stroke ends here, so that the rest of a drag marks nothing.
            pen = game.hand.pen and replace(game.hand.pen, lowered=False)
            return _judge(replace(game, hand=Hand(pen)), practice, mark, edge)
        case Action.HINT if not practice.hinted:
            hint = where_to_look(game.state, game.pencil, practice.steps[0])
            game = _with(game, replace(practice, hinted=True)).showing(hint.overlay)
            return game.saying(
                f"Hint: {paragraph(hint.text)}", Tone.ADVICE, f"Hint: {paragraph(hint.spoken)}"
            )
        case Action.HINT:
            return _end(game, replace(practice, found=False), practice.steps[0], "Hint:")
        case Action.SOLUTION:
            return _end(game, replace(practice, found=False), practice.steps[0], "Answer:")
    return game.saying(words.ONE_MARK)


def _judge(game: Game, practice: Practice, mark: Mark, edge: Edge) -> Game:
    puzzle = game.state.puzzle
    if not puzzle.has_edge(edge):
        return game.saying(events.no_mark_there(puzzle, mark, edge), Tone.WARNING)
    if edge in game.pencil.edges:
        return game.saying(words.GIVEN, Tone.WARNING)
    is_used = edge in edges_along(puzzle.start, practice.route)
    step = next((step for step in practice.steps if edge in step.used + step.unused), None)
    if is_used != (mark is Mark.LINK):
        game = game.saying(words.wrong(mark), Tone.BAD, until=Until.BOARD_IS_LEFT)
        return _end(game, replace(practice, found=False), step or practice.steps[0])
    if not step:
        return game.saying(words.true_but(practice.round.rule), Tone.WARNING)
    game = game.saying(words.RIGHT, Tone.GOOD, until=Until.BOARD_IS_LEFT)
    return _end(game, replace(practice, found=not practice.hinted), step)


def _end(game: Game, practice: Practice, step: Step, label: str = "") -> Game:
    """Show a step's argument, with its marks drawn in."""
    hint = argument(game.state, game.pencil, step)
    game = replace(_with(game, practice), pencil=hint.pencil or game.pencil, hand=Hand())
    shown, spoken = (
        f"{label} {paragraph(text)}" if label else sentence(text) for text in (hint.text, hint.spoken)
    )
    return game.showing(hint.overlay).saying(shown, Tone.ADVICE, spoken)


def _with(game: Game, practice: Practice) -> Game:
    return replace(game, board=replace(game.board, practice=practice))
