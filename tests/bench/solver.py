"""The solver beside CP-SAT, `--explain` and the dealer: `python -m tests.bench.solver`."""

import argparse
import sys
from collections import Counter
from itertools import cycle, islice, product
from statistics import median

from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dealer import deal
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.engine.reasoning.steps import explain
from maze_tui.engine.solver import solve
from maze_tui.play.practice.round import PracticeRound
from maze_tui.progress.skills import PRACTICE_RULES
from maze_tui.rules.modes import MODES, Level
from maze_tui.rules.puzzle import Mode
from maze_tui.rules.state import GameState
from maze_tui.session.library import Library
from maze_tui.storage.database import Database
from tests.bench.cp_sat import cp_sat
from tests.bench.measure import EMPTY_APP, launch_seconds, percentile, report, timed
from tests.boards import benchmark_boards, numbers_boards, random_board, random_numbers_board
from tests.engine.corridor import corridor
from tests.engine.open_boards import hard_boards, planted_board, scattered_board

DENSITIES = (0.05, 0.1, 0.15, 0.2)
CHECK_SECONDS = 0.5
"""How long CP-SAT gets to confirm the answer to a fresh board."""


def against_cp_sat(name, boards, least_in_all, least_for_the_median=None):
    times = []
    for puzzle, par in boards:
        solution, ours = timed(solve, GameState.begin(puzzle), Budget(10))
        status, their_par, theirs = cp_sat(puzzle)
        assert (solution.status, solution.par, par) == (status, their_par, their_par)
        times.append((ours, theirs))
    speedups = [theirs / ours for ours, theirs in times]
    typical = median(speedups)
    ours, theirs = map(sum, zip(*times, strict=True))
    figures = (
        f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms, {theirs / ours:.1f}x;"
        f" the median board {typical:.1f}x, the worst {min(speedups):.1f}x"
    )
    met = theirs / ours >= least_in_all and typical >= (least_for_the_median or 0)
    yield report(f"all {len(times)} {name} boards", figures, f"{least_in_all}x", met)


def open_boards(name, puzzles, must_solve):
    """Race CP-SAT with 10 seconds a board. If `must_solve`, solve them all, and in less time in all."""
    ours, theirs, our_seconds, their_seconds = Counter(), Counter(), 0, 0
    for puzzle in puzzles:
        solution, seconds = timed(solve, GameState.begin(puzzle), Budget(10))
        status, _, taken = cp_sat(puzzle, 10)
        assert "unknown" in (status, solution.status) or solution.status == status, puzzle
        assert not solution.route or GameState.begin(puzzle).follow(solution.route).won, puzzle
        ours[solution.status.value] += 1
        theirs[status] += 1
        our_seconds += seconds
        their_seconds += taken
    title = f"{len(puzzles)} {name}"
    figures = f"{dict(ours)} in {our_seconds:.1f} s against {dict(theirs)} in {their_seconds:.1f} s"
    if must_solve:
        met = ours["solved"] == len(puzzles) and our_seconds < their_seconds
        yield report(title, figures, "all solved, in less time", met)
    else:
        print(f"     {title}: {figures}", flush=True)


def planted_numbers(seed):
    dice = Dice(seed)
    hard = [puzzle for puzzle, record in hard_boards() if record["planted"]]
    yield from open_boards("hard planted boards", hard, must_solve=True)
    yield from open_boards("fresh planted boards", [planted_board(dice) for _ in range(100)], must_solve=True)


def unplanted_numbers(seed):
    """Count what each solver settles. There is no target, since neither settles them all."""
    dice = Dice(seed)
    hard = [puzzle for puzzle, record in hard_boards() if not record["planted"]]
    fresh = [scattered_board(dice) for _ in range(40)]
    yield from open_boards("hard boards with numbers at random", hard, must_solve=False)
    yield from open_boards("fresh boards with numbers at random", fresh, must_solve=False)


def explaining():
    """Check that explaining takes nearly linear time: a corridor of 2,449 squares against one of 647."""

    def seconds(side):
        explanation, taken = timed(explain, GameState.begin(corridor(side, side)), Budget())
        assert explanation.tier
        return taken

    small, large = (min(seconds(side) for _ in range(5)) for side in (35, 69))
    figures = f"{large * 1000:.0f} ms against {small * 1000:.0f} ms, {large / small:.1f}x"
    yield report("explaining a corridor of 2,449 squares against 647", figures, "8x", large <= 8 * small)


def all_settled(name, puzzles):
    """Check that the solver answers each board within 10 seconds, and that CP-SAT never disagrees."""
    statuses, times = Counter(), []
    for puzzle in puzzles:
        solution, seconds = timed(solve, GameState.begin(puzzle), Budget(10))
        status, par, _ = cp_sat(puzzle, CHECK_SECONDS)
        assert "unknown" in (status, solution.status) or solution.par == par, puzzle
        assert not solution.route or GameState.begin(puzzle).follow(solution.route).won, puzzle
        statuses["unchecked"] += status == "unknown"
        statuses[solution.status.value] += 1
        times.append(seconds * 1000)
    figures = f"{dict(statuses)}, median {median(times):.1f} ms, worst {max(times):.1f} ms"
    return report(f"{len(times)} {name}", figures, "no unknown", not statuses["unknown"])


def fresh_boards(seed, count):
    for mode in Mode:
        dice, side = Dice(seed), 7 if mode == Mode.NUMBERS else 12
        densities = islice(cycle(DENSITIES), count)
        puzzles = (random_board(dice, mode, side, side, density) for density in densities)
        yield all_settled(f"fresh {side}x{side} {mode} boards", puzzles)


def scattered_numbers(seed):
    """Open boards with few numbers, which leave the search the most freedom."""
    dice = Dice(seed)
    puzzles = (random_numbers_board(dice, 7, 7, count) for count in islice(cycle(range(3, 9)), 100))
    yield all_settled("open 7x7 boards with 3 to 8 numbers at random", puzzles)


def dealing(seed):
    launch = median(launch_seconds(EMPTY_APP) for _ in range(9))
    presets = [BoardSpec.preset(*kind) for kind in product(Mode, Level)]
    extremes = []
    for preset in presets:
        shortest, second, *_, longest = preset.level_info.sides
        sizes = [(shortest, shortest), (second, second), (shortest, longest), (longest, longest)]
        extremes += [BoardSpec(preset.mode, preset.level, *size) for size in sizes]
    numbers = [spec for spec in presets if spec.mode == Mode.NUMBERS]
    others = [spec for spec in presets if spec not in numbers]
    gentle = (Level.EASY, Level.MEDIUM)
    groups = [
        ("numbers preset up to medium", [spec for spec in numbers if spec.level in gentle], 200, 0.5),
        ("numbers preset from hard", [spec for spec in numbers if spec.level not in gentle], 60, 2.5),
        ("extreme size of numbers", [spec for spec in extremes if spec.mode == Mode.NUMBERS], 30, 10),
        ("other preset up to hard", [spec for spec in others if spec.level != Level.EXPERT], 200, 0.5),
        ("other expert preset", [spec for spec in others if spec.level == Level.EXPERT], 60, 5),
        ("other extreme size", [spec for spec in extremes if spec.mode != Mode.NUMBERS], 30, 10),
    ]
    for name, specs, deals, limit in groups:
        dice = Dice(seed)
        slow = {spec: percentile([timed(deal, spec, dice)[1] for _ in range(deals)], 0.95) for spec in specs}
        spec = max(slow, key=slow.get)
        figures = (
            f"{describe(spec)}, 95th percentile {slow[spec] * 1000:.0f} ms,"
            f" {slow[spec] / launch:.2f} of a {launch * 1000:.0f} ms launch"
        )
        yield report(f"slowest {name} to deal", figures, f"{limit:.2f}", slow[spec] < limit * launch)


def a_round(library, rule):
    """The seconds that it takes to deal each position. Later ones must differ from those before."""
    onward = PracticeRound(rule)
    for _ in range(5):
        opening, seconds = timed(library.find, onward)
        onward = opening.practice.board.practice.onward
        yield seconds


def practice(seed):
    launch = median(launch_seconds(EMPTY_APP) for _ in range(9))
    library = Library(Database(), seed)
    for rule in PRACTICE_RULES:
        slow = percentile([seconds for _ in range(20) for seconds in a_round(library, rule)], 0.95)
        figures = (
            f"95th percentile {slow * 1000:.0f} ms, {slow / launch:.2f} of a {launch * 1000:.0f} ms launch"
        )
        yield report(f"a practice position for {rule.label}", figures, "1.00", slow < launch)


def every_size(seed):
    """Deal every allowed size once. A size that cannot keep its level's promise runs out of time."""
    seconds, failed = {}, []
    for mode, level in product(Mode, Level):
        for size in product(MODES[mode].levels[level].sides, repeat=2):
            spec = BoardSpec(mode, level, *size)
            try:
                seconds[spec] = timed(deal, spec, Dice(seed), Budget(30))[1]
            except OutOfBudget:
                failed.append(describe(spec))
    spec = max(seconds, key=seconds.get)
    figures = f"{len(seconds)} dealt, slowest {describe(spec)} in {seconds[spec]:.2f} s; not dealt: {failed}"
    yield report("every allowed size", figures, "all", not failed)


def describe(spec):
    return f"{spec.mode} {spec.level} {spec.height}x{spec.width}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="bench")
    parser.add_argument("--fresh", type=int, default=300, help="boards of each mode")
    parser.add_argument(
        "parts",
        nargs="*",
        help="by default all; their names are in `main`",
    )
    options = parser.parse_args()
    numbered = [(puzzle, len(record["route"])) for puzzle, record in numbers_boards()]
    parts = {
        "benchmark": against_cp_sat("benchmark", benchmark_boards(), 20, 10),
        "walled": against_cp_sat("walled", benchmark_boards("walled"), 2),
        "numbers": against_cp_sat("numbers", numbered, 3),
        "scattered": scattered_numbers(options.seed),
        "planted": planted_numbers(options.seed),
        "unplanted": unplanted_numbers(options.seed),
        "explaining": explaining(),
        "fresh": fresh_boards(options.seed, options.fresh),
        "dealing": dealing(options.seed),
        "practice": practice(options.seed),
        "sizes": every_size(options.seed),
    }
    results = [met for name in options.parts or parts for met in parts[name]]
    sys.exit(not all(results))
