"""Messages about a game in play: illegal moves, dead ends, advice, wins, and the position in words."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from maze_tui.engine.coach import Verdict, cut_off
from maze_tui.messages.words import clock, count, exit_name, landmark, listed, place, star_marks
from maze_tui.progress.dailies import Daily
from maze_tui.progress.wins import Win
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.modes import Level, Mode
from maze_tui.rules.pencil import Mark
from maze_tui.rules.puzzle import Puzzle
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState, IllegalMove, Refusal

TRAIL_RULE = "Every square you leave becomes an X."
PAR_RULE = "Par is the fewest moves that win."
WAY_BACK = "Undo returns to the board you left."
OTHER_WINDOW = "This game was played in another window. Undo leads back to yours."
UNREADABLE = "Your saved data could not be read"
ALREADY_WON = "This board is won. Enter goes on."


def trail_rule(puzzle: Puzzle) -> str:
    """The rule as the full-screen game shows it: only classic draws an X on the trail."""
    return "You cannot cross your own trail." if puzzle.required else TRAIL_RULE


def illegal(error: IllegalMove) -> str:
    return f"Illegal move: {refusal(error)}."


def refusal(error: IllegalMove) -> str:
    way, state = error.direction.name.lower(), error.state
    remaining = count(len(state.remaining), state.puzzle.mode.info.noun)
    number = state.puzzle.number_at.get(state.position.step(error.direction))
    reasons = {
        Refusal.EDGE: f"{way} is off the board",
        Refusal.BARRIER: f"{way} is a barrier",
        Refusal.TRAIL: f"{way} is your own trail",
        Refusal.LOCKED: f"{exit_name(state.puzzle)} is locked, with {remaining} left",
        Refusal.WALL: f"there is a wall on the way {way}",
        Refusal.OUT_OF_ORDER: f"{way} is number {number}, but {state.last_number + 1} comes next",
        Refusal.WON: "the game is already won",
    }
    return reasons[error.reason]


def no_mark_there(puzzle: Puzzle, mark: Mark, edge: Edge) -> str:
    return f"No {mark} can go there: a {'wall' if edge in puzzle.walls else 'barrier'} is in the way."


def took_back(moves: int) -> str:
    return f"Took back {count(moves, 'move')}. Undo brings {'it' if moves == 1 else 'them'} back."


def nothing_to_follow(state: GameState) -> str:
    if state.legal_moves:
        return "Nothing to follow: there is a choice here, and no one link makes it."
    return "Nothing to follow: no move is left."


def dead_end(puzzle: Puzzle, square: Square) -> tuple[str, str]:
    """What is cut off: as the full-screen game marks it on the board, and by its row and column."""
    named = landmark(puzzle, square)
    marked = named if puzzle.is_named(square) else f"the {puzzle.mode.info.noun} marked ?"
    return f"Dead end: {marked} is cut off.", f"Dead end: {named} is cut off."


def why_no_route(puzzle: Puzzle) -> str:
    """For a board with no route: says so if the cause is its colours, or only the rule against revisiting."""
    if not puzzle.required:
        return ""
    if colours := _why_the_colours_fail(puzzle):
        return colours
    if cut_off(GameState.begin(puzzle), may_revisit=True):
        return ""
    cause = "That is only because no square may be visited twice"
    for square in sorted(puzzle.required):
        ways = sum(puzzle.has_edge(Edge.leaving(square, way)) for way in Direction)
        if ways == 1:
            return f"{cause}: {landmark(puzzle, square)} is in a dead end."
    return f"{cause}."


def _why_the_colours_fail(puzzle: Puzzle) -> str:
    """Says so if the squares to visit of one colour need more of the other colour than the board has."""
    ends = (puzzle.start, puzzle.exit)
    to_visit = Counter(sum(square) % 2 for square in (*ends, *puzzle.required))
    free = Counter(sum(square) % 2 for square in puzzle.squares() if square not in puzzle.barriers)
    for colour, other in ((0, 1), (1, 0)):
        # A route has a square of the other colour between each two of this, and at each end of that colour.
        needed = to_visit[colour] - 1 + sum(sum(end) % 2 == other for end in ends)
        if needed > free[other]:
            return (
                "On a chequerboard every move changes colour. With these ends, a route through"
                f" {count(to_visit[colour], 'square')} of one colour needs {needed} of the other,"
                f" and the board has {free[other]}."
            )
    return ""


def setback(state: GameState, verdict: Verdict) -> str:
    """Says that a win or par is out of reach, and how many moves to take back. Empty if neither is."""
    for_win = None if verdict.winnable_moves is None else state.moves - verdict.winnable_moves
    for_par = None if verdict.sound_moves is None else state.moves - verdict.sound_moves
    if verdict.finish.status is not Status.UNSOLVABLE:
        return f"you can no longer win at par. Take back {count(for_par, 'move')}." if for_par else ""
    if not for_win:
        return "you can no longer win from here."
    further = f", or {for_par} for par" if for_par and for_par != for_win else ""
    return f"you can no longer win. Take back {count(for_win, 'move')}{further}."


def review(state: GameState, verdict: Verdict) -> str:
    """Compares the moves so far with a best route."""
    best = f"A best route takes {count(len(verdict.best or ()), 'move')}."
    sound = verdict.sound_moves
    if sound is None or not state.moves:
        return best
    if sound == state.moves:
        return f"{best} {'Yours is one.' if state.won else 'You are still on one.'}"
    way = state.route[sound].name.lower()
    return f"{best} Your move {sound + 1} ({way}, marked !) was the first that cost you."


def against_par(moves: int, par: int | None, assisted: bool) -> str:
    """A win's moves compared with par. Only a win without help is said to be at par."""
    if assisted and moves == par:
        return f"{count(moves, 'move')}, with help"
    if par is None:
        return f"{count(moves, 'move')}, par unknown"
    return f"{count(moves, 'move')}, {'right at' if moves == par else f'{moves - par} over'} par {par}"


def win(moves: int, par: int | None, earlier_best: int | None, assisted: bool) -> str:
    news = f"You win in {against_par(moves, par, assisted)}!"
    if earlier_best is None or earlier_best == moves:
        return news
    return f"{news} {'A new best' if moves < earlier_best else f'Your best is {earlier_best}'}."


def score(win: Win) -> str:
    return star_marks(win.stars) + ("" if win.seconds is None else f" in {clock(win.seconds)}")


def result(mode: Mode, level: Level | None, win: Win, daily: Daily | None = None) -> str:
    """The line that a player shares. A daily's leaves out the moves, which would be a clue in gems."""
    remarks = [f"{mode} {level}" if level else mode, score(win)]
    if win.moves and not daily and not mode.info.visits_every_square:
        remarks.append(count(win.moves, "move"))
    if win.assisted:
        remarks.append("with help")
    if daily and (daily.streak or not daily.on_time):
        remarks.append(f"streak {daily.streak}" if daily.streak else "played late")
    return f"Maze{f' daily {daily.day}' if daily else ''}: {', '.join(remarks)}"


def daily_waits(streak: int) -> str:
    at_stake = f", with your streak of {streak} at stake" if streak else ""
    return f"Today's daily waits{at_stake}."


def surroundings(state: GameState) -> str:
    puzzle = state.puzzle
    neighbours = (f"{way.name.title()}: {_what_is_at(state, way)}." for way in Direction)
    lines = [
        f"You are at {place(state.position)}, on a board of {count(puzzle.height, 'row')}"
        f" and {count(puzzle.width, 'column')}.",
        " ".join(neighbours),
    ]
    gems = sorted(puzzle.gems & state.remaining)
    if gems:
        lines.append(f"Gems left: {'; '.join(map(place, gems))}.")
    elif state.remaining:
        lines.append(f"Squares left: {len(state.remaining)}.")
    to_come = [f"{puzzle.number_at[at]} at {place(at)}" for at in puzzle.numbers[state.last_number :]]
    if to_come:
        lines.append(f"Numbers left: {'; '.join(to_come)}.")
    if puzzle.barriers:
        lines.append(f"Barriers: {_by_rows(puzzle.barriers)}.")
    for way, side in ((Direction.RIGHT, "to the right of"), (Direction.DOWN, "below")):
        if walled := [wall.squares[0] for wall in puzzle.walls if wall.way is way]:
            lines.append(f"Walls {side}: {_by_rows(walled)}.")
    lines.append(f"The exit is at {place(puzzle.exit)}, and is {'locked' if state.remaining else 'open'}.")
    return "\n".join(lines)


def _by_rows(squares: Iterable[Square]) -> str:
    """Such as "row 1, columns 2 and 4; row 3, column 1"."""
    rows = []
    for row, in_row in groupby(sorted(squares), lambda square: square.row):
        columns = [str(square.column + 1) for square in in_row]
        rows.append(f"row {row + 1}, {'columns' if len(columns) > 1 else 'column'} {listed(columns)}")
    return "; ".join(rows)


def _what_is_at(state: GameState, way: Direction) -> str:
    puzzle, square = state.puzzle, state.position.step(way)
    if not puzzle.contains(square):
        return "the edge"
    if Edge.leaving(state.position, way) in puzzle.walls:
        return "a wall"
    if square in puzzle.barriers:
        return "a barrier"
    if square in state.visited:
        return "your trail"
    if puzzle.is_named(square):
        return landmark(puzzle, square)
    return "a gem" if square in puzzle.gems else "free"
