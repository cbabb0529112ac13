"""The words in the board's frame."""

from maze_tui.play.game import Game


def captions(game: Game, coach: bool) -> tuple[str, str]:
    """What the board is, and what help it has had."""
    puzzle = game.state.puzzle
    kind = [puzzle.mode, game.record.level]
    title = (
        [f"daily {game.board.daily.day}", *kind]
        if game.board.daily
        else [*kind, f"{puzzle.height}x{puzzle.width}"]
    )
    remarks = {"searching…": game.advice.request, "coach": coach, "assisted": game.record.assisted}
    return " · ".join(filter(None, title)), " · ".join(name for name, holds in remarks.items() if holds)
