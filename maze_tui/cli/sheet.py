"""`maze sheet`: worksheets and their answers, as one HTML file."""

import html
from collections.abc import Iterable, Iterator, Sequence

from maze_tui.cli.streams import warn
from maze_tui.engine.budget import Budget
from maze_tui.engine.grading import Grading, can_be_graded, grade_board
from maze_tui.engine.solver import solve
from maze_tui.errors import printable
from maze_tui.frozen import Frozen
from maze_tui.messages.events import why_no_route
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.notation.svg import board_svg
from maze_tui.rules.puzzle import MAX_SIDE, Puzzle
from maze_tui.rules.solution import Solution, Status
from maze_tui.rules.state import GameState

PLACES_ON_A_PAGE = 6
MOST_MOVES_PRINTED = 3000  # More would crowd the drawing off its page.
RULE = "Draw one line from S to E, around the dark squares. Never move diagonally or use a square twice."
NUMBERS_RULE = (
    "Draw one line from 1 through the numbers in order, and end on the last. Visit every white square once. "
    "Never move diagonally or cross a thick wall."
)
NAME_LINE = '<p class="name">Name <span></span></p>'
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
.work { flex: 1; min-height: 0; display: flex; flex-direction: column; gap: 2mm }
svg { flex: 1; min-width: 0; min-height: 0 }
code { font-size: 6.5pt; word-break: break-all; text-align: center }
.par { white-space: nowrap }
.moves { display: flex; flex-direction: column }
.moves hr { height: 6mm; margin: 0; border: 0; border-bottom: .2mm solid }
.places-1 .work { flex-direction: row }
.places-1 .moves { width: 34mm }
.route { font-family: monospace; font-size: 8pt }
.places-6 .route { font-size: 5pt }
.places-4 { grid-area: span 2 / span 2 }
.places-6 { grid-area: span 3 / span 2 }
.places-6 code { font-size: 5pt }
@media screen { section { padding: 10mm 0; border-bottom: 1px solid #999 } }
"""


class Size(Frozen):
    """A share of a page, and what it has room for. A handwritten move takes a little over 4 mm."""

    places: int
    longest_side: int
    moves_to_a_line: int
    most_lines: int

    @property
    def most_moves(self) -> int:
        return self.moves_to_a_line * self.most_lines


SIZES = (
    Size(places=1, longest_side=15, moves_to_a_line=8, most_lines=8),
    Size(places=4, longest_side=35, moves_to_a_line=42, most_lines=5),
    Size(places=PLACES_ON_A_PAGE, longest_side=MAX_SIDE, moves_to_a_line=42, most_lines=12),
)


class Exercise(Frozen):
    number: int
    title: str
    puzzle: Puzzle
    solution: Solution
    grading: Grading

    @property
    def moves_to_write(self) -> int:
        return 0 if can_be_graded(self.puzzle) else self.solution.par or 0

    @property
    def size(self) -> Size:
        """The smallest size with squares large enough to draw in, and with lines enough for the moves."""
        side, moves = max(self.puzzle.height, self.puzzle.width), self.moves_to_write
        fits = (size for size in SIZES if side <= size.longest_side and moves <= size.most_moves)
        return next(fits, SIZES[-1])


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
        if sum(other.size.places for other in page) + exercise.size.places > PLACES_ON_A_PAGE:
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
    drawing = f'<div class="work">{board_svg(puzzle)}{lines}</div>'
    # The pupil is not told that a board has no route.
    par = _par(exercise) if exercise.solution.route else ""
    level = f"Level: {exercise.grading.level}." if exercise.grading.level else ""
    return _figure(exercise, f"{level} {_text(puzzle.mode.info.goal)} {par}", drawing)


def _lines_for_moves(exercise: Exercise) -> str:
    size, moves = exercise.size, exercise.moves_to_write
    if moves > size.most_moves:
        return "<p>Moves (l r u d): write them on the back.</p>"
    # There is a line to spare where it fits, for a pupil whose route is over par.
    lines = min(moves // size.moves_to_a_line + 2, size.most_lines)
    return f'<div class="moves">Moves (l r u d){"<hr>" * lines}</div>'


def _answer(exercise: Exercise) -> str:
    route = exercise.solution.route
    path = GameState.begin(exercise.puzzle).follow(route).path if route else ()
    moves = " ".join(route) if route and exercise.moves_to_write else ""
    if exercise.moves_to_write > MOST_MOVES_PRINTED:
        moves = "The moves are too many to print here. maze solve gives them."
    below = f'<p class="route">{moves}</p><code>{to_code(exercise.puzzle)}</code>'
    return _figure(exercise, _par(exercise), board_svg(exercise.puzzle, path) + below)


def _figure(exercise: Exercise, caption: str, body: str) -> str:
    heading = f"<figcaption><b>{exercise.number}. {_text(exercise.title)}</b> {caption}</figcaption>"
    return f'<figure class="places-{exercise.size.places}">{heading}{body}</figure>'


def _par(exercise: Exercise) -> str:
    """Where every square is visited, all routes are as long, so there is no par."""
    solution = exercise.solution
    if solution.status is Status.SOLVED:
        return "" if can_be_graded(exercise.puzzle) else f'<span class="par">Par {solution.par}.</span>'
    return "No route exists." if solution.status is Status.UNSOLVABLE else "No route is known."


def _text(text: str) -> str:
    """Text made safe for HTML, and written in ASCII so that it survives any output encoding."""
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()
