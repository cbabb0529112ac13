"""`maze generate`: print new boards."""

import sys
from contextlib import nullcontext
from time import monotonic

from maze_tui.cli.streams import ProgressLine, saying_so_if_slow
from maze_tui.engine.dealing.dealer import Deck
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.json_lines import to_json
from maze_tui.notation.writing import board_text

SECONDS_BETWEEN_UPDATES = 0.1


def generate(spec: BoardSpec, count: int, seed: str | None, as_json: bool) -> int:
    deck, progress, next_update = Deck(seed), ProgressLine(), 0.0
    try:
        for number in range(count):
            if count > 1 and monotonic() >= next_update:
                progress.show(f"Dealing board {number + 1} of {count}")
                next_update = monotonic() + SECONDS_BETWEEN_UPDATES
            with saying_so_if_slow("Dealing...") if count == 1 else nullcontext():
                dealt = deck.draw(spec)
            if sys.stdout.isatty():
                progress.erase()
                next_update = 0.0
            gap = "\n" if number else ""
            text = to_json(dealt.puzzle, dealt.solution) if as_json else gap + board_text(dealt.puzzle)
            print(text, flush=True)
    finally:
        progress.erase()
    return 0
