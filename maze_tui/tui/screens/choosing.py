"""The dialogs that choose a game: a lesson, a rule to practise, an unfinished game or a size."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import OptionList

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.messages.records import practice_score
from maze_tui.messages.words import count
from maze_tui.play.lessons import LESSONS, first_not_done
from maze_tui.play.practice.round import PracticeRound
from maze_tui.progress.skills import PRACTICE_RULES, Score
from maze_tui.session.library import Destination, UnfinishedGame
from maze_tui.tui.actions import CLOSE, ActionInfo
from maze_tui.tui.screens.dialogs import Dialog, DialogBox
from maze_tui.tui.widgets.controls import Stepper
from maze_tui.tui.widgets.text import Text, apart

ROW_WIDTH = 37


class ListScreen(Dialog[Destination]):
    """A list of games. Each row is a name, a remark, and where choosing it leads."""

    def __init__(self, heading: str, rows: Sequence[tuple[str, str, Destination]], first: int = 0) -> None:
        super().__init__()
        self._heading, self._rows, self._first = heading, rows, first

    def compose(self) -> ComposeResult:
        if not self._rows:
            with DialogBox(self._heading, CLOSE):
                yield Text("There are none.", classes="aside")
            return
        prompts = (apart(Content(name), Content(remark), ROW_WIDTH) for name, remark, _ in self._rows)
        options = OptionList(*prompts, compact=True)
        options.highlighted = self._first
        with DialogBox(self._heading, ActionInfo("focused.select", ("enter",), "Play"), CLOSE):
            yield options

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        _, _, destination = self._rows[message.option_index]
        self.dismiss(destination)


def lessons_screen(finished: frozenset[int]) -> ListScreen:
    rows = [(lesson.title.capitalize(), "done" * (lesson.number in finished), lesson) for lesson in LESSONS]
    return ListScreen("Lessons", rows, LESSONS.index(first_not_done(finished) or LESSONS[0]))


def practice_screen(scores: Mapping[Rule, Score], suggested: Rule) -> ListScreen:
    def remark(rule: Rule) -> str:
        return f"found {practice_score(scores[rule])}" if rule in scores else "not tried yet"

    rows = [(rule.label.capitalize(), remark(rule), PracticeRound(rule)) for rule in PRACTICE_RULES]
    return ListScreen("Practice", rows, PRACTICE_RULES.index(suggested))


def unfinished_screen(games: Sequence[UnfinishedGame]) -> ListScreen:
    def name(game: UnfinishedGame) -> str:
        if game.lesson:
            return game.lesson.heading
        if game.day:
            return f"daily {game.day}"
        return f"{game.puzzle.mode} {game.level or 'board'} {game.puzzle.height}x{game.puzzle.width}"

    return ListScreen("Unfinished games", [(name(game), count(game.moves, "move"), game) for game in games])


PLAY = ActionInfo("screen.play", ("enter",), "Play")


class SizeScreen(Dialog[BoardSpec]):
    """Its result is the kind of board to deal."""

    BINDINGS = [PLAY.binding(), Binding("up,down,8,2", "app.focus_next")]

    def __init__(self, spec: BoardSpec) -> None:
        super().__init__()
        self._spec = spec
        self._rows = Stepper(f"{spec.height:2}", "rows   ")
        self._columns = Stepper(f"{spec.width:2}", "columns")

    def compose(self) -> ComposeResult:
        spec, sides = self._spec, self._spec.level_info.sides
        with DialogBox(f"Size of {spec.mode} {spec.level}", PLAY, CLOSE):
            yield from (self._rows, self._columns)
            yield Text(f"A side may be {sides[0]} to {sides[-1]}.", classes="aside")

    def on_stepper_stepped(self, message: Stepper.Stepped) -> None:
        stepper, sides = message.stepper, self._spec.level_info.sides
        stepper.value = f"{clamp(int(stepper.value) + message.step, sides[0], sides[-1]):2}"

    def action_play(self) -> None:
        self.dismiss(self._spec.replace(height=int(self._rows.value), width=int(self._columns.value)))
