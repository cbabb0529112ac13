"""How soon the reader refuses a large file that is no board: `python -m tests.bench.reader`."""

import sys
from statistics import median

from tests.bench.measure import EMPTY_APP, launch_seconds, report, timed
from tests.terminal import maze_process

PIECES = {
    "blank lines": "\n",
    "rows": "_ _ X _ _\n",
    "double-spaced rows": "_ _ X _ _\n\n",
    "prose": "The quick brown fox jumps over the lazy dog, again and again.\n",
    "short words": "to\nbe\nor\nnot\n",
    "lone numbers": "17\n",
    "lone numbers with gaps": "5\n\n",
    "tabs": "\t",
    "lines of tabs": "\t" * 999 + "\n",
    "wide rows": "_X" * 2000 + "\n",
    "wide rows of strange symbols": "".join("k?" * width + "\n" for width in range(200, 230)),
    "a spreadsheet of words": "name,age,town,4\n",
    "boards with unknown symbols": "S.k\n.kE\n\n",
    "open lists": "[[0, 1],\n",
    "dashes": "1 2\n- -\n",
}


def refusals():
    launch = median(launch_seconds(EMPTY_APP) for _ in range(9))
    for name, piece in PIECES.items():
        text = piece * ((1 << 20) // len(piece))
        run, seconds = timed(lambda text=text: maze_process("solve", "-", typed=text))
        assert run.returncode == 2
        figures = f"{seconds * 1000:.0f} ms, {seconds / launch:.1f} launches of {launch * 1000:.0f} ms"
        yield report(f"refusing 1 MB of {name}", figures, "5", seconds < 5 * launch)


if __name__ == "__main__":
    sys.exit(not all(list(refusals())))
