"""What the tests in a real pseudo-terminal share."""

import os
import sys
from select import select

from tests.storage.visits import visit
from tests.terminal import Terminal

ENTER = "\r"


def read_within_limit(descriptor):
    assert select([descriptor], [], [], 20)[0]
    data = os.read(descriptor, 1 << 16)
    assert data
    return data


def saved_moves():
    with visit() as session:
        return session.game.state.moves


GATED_DEALER = """
import os, time, maze_tui.engine.dealing.dealer as dealer
def gated(spec, dice, budget, deal=dealer.deal):
    while budget and not os.path.exists(os.environ["GATE"]):
        budget.spend()
        time.sleep(0.01)
    return deal(spec, dice, budget)
dealer.deal = gated
import maze_tui.__main__
"""


def with_gated_dealer(gate, *arguments):
    """A game whose deals, after the first, wait until the file `gate` exists."""
    return Terminal(*arguments, command=[sys.executable, "-c", GATED_DEALER], env={"GATE": str(gate)})
