"""What the coach and a best route say."""

from maze_tui.engine.coach import Verdict
from maze_tui.messages.words import count
from maze_tui.rules.solution import Status
from maze_tui.rules.state import GameState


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


def review(state: GameState, verdict: Verdict) -> str:
    best, sound = f"A best route takes {count(len(verdict.best or ()), 'move')}.", verdict.sound_moves
    if sound is None or not state.moves:
        return best
    if sound == state.moves:
        return f"{best} {'Yours is one.' if state.won else 'You are still on one.'}"
    way = state.route[sound].name.lower()
    return f"{best} Your move {sound + 1} ({way}, marked !) was the first that cost you."
