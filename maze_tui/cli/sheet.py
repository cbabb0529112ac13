"""`maze sheet`: worksheets and their answers, as one HTML file."""

import html
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from maze_tui.cli.streams import warn
from maze_tui.engine.budget import Budget
from maze_tui.engine.grading import Grading, can_be_graded, grade_board
from maze_tui.engine.solver import solve
from maze_tui.errors import printable
from maze_tui.messages.events import why_no_route
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.notation.svg import board_svg
from maze_tui.rules.modes import MODES
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

PLACES_ON_A_PAGE = 6
RULE = "Draw one line from S to E, around the dark squares. Never move diagonally or use a square twice."
NUMBERS_RULE = (
    "Draw one line from 1 through the numbers in order, and end on the last. Visit every white square once. "
    "Never move diagonally or cross a thick wall."
)
NAME_LINE = '<p class="name">Name <span></span></p>'
MOVES_LINE = '<p class="moves">{}<span></span></p>'
MOVES_TO_A_LINE, MOST_LINES = 20, 6
# A section is one page, sized to fit inside the margins of both A4 and Letter.
STYLE = """
@page { margin: 14mm }
body { margin: 0; font: 9.5pt/1.25 sans-serif; color: #000; background: #fff }
section { width: 180mm; height: 248mm; margin: auto; display: grid; gap: 5mm 10mm;
  grid-template: auto repeat(3, minmax(0, 1fr)) / repeat(2, minmax(0, 1fr)) }
section + section { break-before: page }
header { grid-column: 1 / -1 }
h1 { margin: 0 0 1mm; font-size: 16pt; overflow-wrap: anywhere }
p { margin: 0 }
.name { float: right; margin: 2.5mm 0 0 6mm }
.name span { display: inline-block; width: 60mm; border-bottom: .2mm solid }
figure { margin: 0; display: flex; flex-direction: column; gap: 1mm; overflow-wrap: anywhere }
svg { flex: 1; min-height: 0; width: 100% }
code { font-size: 6.5pt; word-break: break-all; text-align: center }
.moves { display: flex; align-items: end; gap: 2mm; height: 6mm }
.moves span { flex: 1; border-bottom: .2mm solid }
.route { font-family: monospace; font-size: 8pt }
.places-6 .route { font-size: 5pt }
.places-4 { grid-area: span 2 / span 2 }
.places-6 { grid-area: span 3 / span 2 }
.places-6 code { font-size: 5pt }
@media screen { section { padding: 10mm 0; border-bottom: 1px solid #999 } }
"""


@dataclass(frozen=True)
class Exercise:
    number: int
    title: str
    puzzle: Puzzle
    solution: Solution
    grading: Grading

    @property
    def places(self) -> int:
        """How many of a page's places the board needs, so that its squares are large enough to draw in."""
        side = max(self.puzzle.height, self.puzzle.width)
        return 1 if side <= 15 else 4 if side <= 35 else PLACES_ON_A_PAGE


def sheet(boards: Iterable[LoadedBoard], title: str, timeout: float) -> int:
    exercises = []
    for number, board in enumerate(boards, 1):
        solution = solve(GameState.begin(board.puzzle), Budget(timeout))
        grading = grade_board(board.puzzle, solution, timeout)
        exercises.append(Exercise(number, board.title, board.puzzle, solution, grading))
        _warn_if_faulty(exercises[-1])
    pages = list(_pages(exercises))
    questions = [_section(title, _rule(page), map(_question, page), NAME_LINE) for page in pages]
    answers = [_section(f"{title}: answers", _about_answers(page), map(_answer, page)) for page in pages]
    head = f'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{_text(title)}</title>'
    print(head, f"<style>{STYLE}</style>", *questions, *answers, "</html>", sep="\n")
    return 0


def _warn_if_faulty(exercise: Exercise) -> None:
    name = f"board {exercise.number}" + (f" ({exercise.title})" if exercise.title else "")
    if exercise.solution.status is Status.UNSOLVABLE:
        warn(f"{name} has no route. {why_no_route(exercise.puzzle)}".rstrip())
    elif exercise.solution.status is Status.UNKNOWN:
        warn(f"{name} may have no route: the search found no answer in time.")
    elif exercise.grading.second_route:
        warn(f"{name} has several routes, where one is expected. maze solve --explain shows a second.")


def _pages(exercises: Sequence[Exercise]) -> Iterator[list[Exercise]]:
    page: list[Exercise] = []
    for exercise in exercises:
        if sum(other.places for other in page) + exercise.places > PLACES_ON_A_PAGE:
            yield page
            page = []
        page.append(exercise)
    if page:
        yield page


def _rule(page: Sequence[Exercise]) -> str:
    numbered = [bool(exercise.puzzle.numbers) for exercise in page]
    if all(numbered):
        return NUMBERS_RULE
    return f"{RULE} On a board with numbers: {NUMBERS_RULE}" if any(numbered) else RULE


def _about_answers(page: Sequence[Exercise]) -> str:
    if all(exercise.grading.routes == 1 for exercise in page):
        return "Each is the only route."
    return "Other routes may be as good."


def _section(heading: str, remark: str, figures: Iterable[str], name_line: str = "") -> str:
    header = f"<header>{name_line}<h1>{_text(heading)}</h1><p>{remark}</p></header>"
    return "\n".join([f"<section>{header}", *figures, "</section>"])


def _question(exercise: Exercise) -> str:
    puzzle = exercise.puzzle
    lines = "" if can_be_graded(puzzle) else _lines_for_moves(exercise)
    drawing = f"{board_svg(puzzle)}{lines}<code>{to_code(puzzle)}</code>"
    # The pupil is not told that a board has no route.
    par = _par(exercise) if exercise.solution.route else ""
    level = f"Level: {exercise.grading.level}." if exercise.grading.level else ""
    return _figure(exercise, f"{level} {_text(MODES[puzzle.mode].goal)} {par}", drawing)


def _lines_for_moves(exercise: Exercise) -> str:
    to_a_line = MOVES_TO_A_LINE * (1 if exercise.places == 1 else 2)
    # The label takes half of the first line.
    more = min(((exercise.solution.par or 0) + MOVES_TO_A_LINE // 2) // to_a_line, MOST_LINES - 1)
    return MOVES_LINE.format("Moves (l r u d)") + MOVES_LINE.format("") * more


def _answer(exercise: Exercise) -> str:
    route = exercise.solution.route
    path = GameState.begin(exercise.puzzle).follow(route).path if route else ()
    moves = f'<p class="route">{" ".join(route)}</p>' if route and not can_be_graded(exercise.puzzle) else ""
    return _figure(exercise, _par(exercise), board_svg(exercise.puzzle, path) + moves)


def _figure(exercise: Exercise, caption: str, body: str) -> str:
    heading = f"<figcaption><b>{exercise.number}. {_text(exercise.title)}</b> {caption}</figcaption>"
    return f'<figure class="places-{exercise.places}">{heading}{body}</figure>'


def _par(exercise: Exercise) -> str:
    """Where every square is visited, all routes are as long, so there is no par."""
    solution = exercise.solution
    if solution.status is Status.SOLVED:
        return "" if can_be_graded(exercise.puzzle) else f"Par {solution.par}."
    return "No route exists." if solution.status is Status.UNSOLVABLE else "No route is known."


def _text(text: str) -> str:
    """Text made safe for HTML, and written in ASCII so that it survives any output encoding."""
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()
