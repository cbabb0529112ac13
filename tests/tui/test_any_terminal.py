"""These helpers live in `tests.tui.terminal.helpers`."""

from tests.tui.terminal.helpers import saved_moves, with_gated_dealer

__all__ = ["saved_moves", "with_gated_dealer"]
