"""How soon the reader refuses a large file that is no board: `python -m tests.bench.reader`."""

import sys
from statistics import median

from tests.bench.measure import EMPTY_APP, launch_seconds, report, timed
from tests.terminal import maze_process

LINES = {
    "blank lines": "\n",
    "rows": "_ _ X _ _\n",
    "prose": "The quick brown fox jumps over the lazy dog, again and again.\n",
}


def refusals():
    launch = median(launch_seconds(EMPTY_APP) for _ in range(9))
    for name, line in LINES.items():
        text = line * ((1 << 20) // len(line))
        run, seconds = timed(lambda text=text: maze_process("solve", "-", typed=text))
        assert run.returncode == 2
        figures = f"{seconds * 1000:.0f} ms, {seconds / launch:.1f} launches of {launch * 1000:.0f} ms"
        yield report(f"refusing 1 MB of {name}", figures, "5", seconds < 5 * launch)


if __name__ == "__main__":
    sys.exit(not all(list(refusals())))
