"""Reasons and results, put into sentences that both front ends use."""

from datetime import date

from maze_tui.engine.coach import Reason, Verdict, Why
from maze_tui.rules.grid import Direction, Square
from maze_tui.rules.puzzle import Mode, Puzzle
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState, IllegalMove, Refusal

GOALS = {
    Mode.CLASSIC: "Reach the exit in as few moves as you can.",
    Mode.GEMS: "Take every $, then reach the exit, in as few moves as you can.",
    Mode.FILL: "Visit every free square, then reach the exit.",
}
TRAIL_RULE = "Every square you leave becomes an X."
LOSS = "You lose: no legal move is left."
UNWINNABLE = "This board cannot be won."
PAR_UNKNOWN = "Par is unknown: the search found no answer in time. You can still play."
COACH_ON = "Coach on: it speaks when a win or par slips away. Games with it count as assisted."
RESUMED = "Resumed where you left off."
BROKEN_SAVE = "The game saved for this board breaks the rules, so it starts afresh."
NO_HINT = "No hint: the search found no answer in time."
NO_BEST_ROUTE = "No best route is known: the search found no answer in time."
ON_THE_MARKER = "That is you. Drag from here, or click a square next to it."
NOT_ADJACENT = "Illegal move: that square is not next to you."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def place(square: Square) -> str:
    return f"row {square.row + 1}, column {square.column + 1}"


def required_noun(puzzle: Puzzle) -> str:
    return "gem" if puzzle.gems else "square"


def landmark(puzzle: Puzzle, square: Square) -> str:
    return "the exit" if square == puzzle.exit else f"the {required_noun(puzzle)} at {place(square)}"


def illegal(error: IllegalMove) -> str:
    way, state = error.direction.name.lower(), error.state
    remaining = count(len(state.remaining), required_noun(state.puzzle))
    reasons = {
        Refusal.EDGE: f"{way} is off the board",
        Refusal.BARRIER: f"{way} is a barrier",
        Refusal.TRAIL: f"{way} is your own trail",
        Refusal.LOCKED: f"the exit is locked, with {remaining} left",
        Refusal.WON: "the game is already won",
    }
    return f"Illegal move: {reasons[error.reason]}."


def against_par(moves: int, par: int | None) -> str:
    if par is None:
        return f"{count(moves, 'move')}, par unknown"
    return f"{count(moves, 'move')}, {'right at' if moves == par else f'{moves - par} over'} par {par}"


def win(moves: int, par: int | None, earlier_best: int | None) -> str:
    news = f"You win in {against_par(moves, par)}!"
    if earlier_best is None or earlier_best == moves:
        return news
    return f"{news} {'A new best' if moves < earlier_best else f'Your best is {earlier_best}'}."


def daily_result(day: date, moves: int, par: int | None, assisted: bool, streak: int) -> str:
    remarks = [against_par(moves, par), *["assisted"] * assisted, *[f"streak {streak}"] * bool(streak)]
    return f"Maze daily {day}: {', '.join(remarks)}"


def dead_end(puzzle: Puzzle, square: Square) -> str:
    return f"Dead end: {landmark(puzzle, square)} is cut off."


def setback(state: GameState, verdict: Verdict) -> str:
    """What has slipped away, if anything, and how far back it lies."""
    for_win, for_par = (
        None if good is None else state.moves - good for good in (verdict.winnable_moves, verdict.sound_moves)
    )
    if verdict.finish.status is not Status.UNSOLVABLE:
        return f"you can no longer win at par. Take back {count(for_par, 'move')}." if for_par else ""
    if not for_win:
        return "you can no longer win from here."
    further = f", or {for_par} for par" if for_par and for_par != for_win else ""
    return f"you can no longer win. Take back {count(for_win, 'move')}{further}."


def hint(state: GameState, verdict: Verdict, reason: Reason | None) -> str:
    trouble, route = setback(state, verdict), verdict.finish.route
    if not route:
        return trouble
    way, finish = route[0].name.lower(), f"best finish takes {count(len(route), 'move')}"
    if trouble:
        return f"{trouble} Or go {way}: the {finish}."
    match reason:
        case Reason(Why.ONLY_MOVE):
            return f"go {way}. It is the only legal move."
        case Reason(Why.ONE_OTHER_WAY_IN):
            return f"go {way}. That {required_noun(state.puzzle)} has only one other way in or out."
        case Reason(Why.OTHERS_CUT_OFF, losses):
            ways: dict[str, list[str]] = {}
            for other, square in losses:
                ways.setdefault(landmark(state.puzzle, square), []).append(other.name.lower())
            harm = "; ".join(f"{' or '.join(names)} would cut off {lost}" for lost, names in ways.items())
            return f"go {way}. Going {harm}."
        case _:
            return f"go {way}. The {finish}."


def review(state: GameState, verdict: Verdict) -> str:
    best, sound = f"A best route takes {count(len(verdict.best or ()), 'move')}.", verdict.sound_moves
    if sound is None or not state.moves:
        return best
    if sound == state.moves:
        return f"{best} {'Yours is one.' if state.won else 'You are still on one.'}"
    way = state.route[sound].name.lower()
    return f"{best} Your move {sound + 1} ({way}, marked !) was the first that cost you."


def surroundings(state: GameState) -> str:
    """The position in words, for a screen reader."""
    puzzle = state.puzzle
    neighbours = (f"{way.name.title()}: {_what_is_at(state, state.position.step(way))}." for way in Direction)
    lines = [
        f"You are at {place(state.position)}, on a board of {count(puzzle.height, 'row')}"
        f" and {count(puzzle.width, 'column')}.",
        " ".join(neighbours),
    ]
    if gems := sorted(puzzle.gems & state.remaining):
        lines.append(f"Gems left: {'; '.join(map(place, gems))}.")
    elif state.remaining:
        lines.append(f"Squares left: {len(state.remaining)}.")
    lines.append(f"The exit is at {place(puzzle.exit)}, and is {'locked' if state.remaining else 'open'}.")
    return "\n".join(lines)


def _what_is_at(state: GameState, square: Square) -> str:
    puzzle = state.puzzle
    if not puzzle.contains(square):
        return "the edge"
    if square in puzzle.barriers:
        return "a barrier"
    if square in state.visited:
        return "your trail"
    if square == puzzle.exit:
        return "the exit"
    return "a gem" if square in puzzle.gems else "free"
