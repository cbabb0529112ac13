"""The search for routes that visit every free square.

A *cover* is a set of edges that gives the head and the exit one each, and every other square two. It is a
route, perhaps with separate loops. Each node of the search finds a cover by bipartite matching. If that has a
loop, a true route must leave the loop somewhere, and the search branches on where.

On a board with numbers, a *leg* is the part of a cover from one number to the next that it meets. If those
two clash, a true route must leave the leg somewhere, and the search branches in the same way.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice, pairwise

from maze_tui.engine.bitboard import Path, Position, each_bit
from maze_tui.engine.budget import Budget, OutOfBudget
from maze_tui.engine.dealing.dice import Dice
from maze_tui.engine.edges import Choices, Edges

STACK_BITS = 1 << 26
"""Bounds the depth of the search, and so its memory, on huge boards."""

PRIME = 1_000_000_007
"""A modulus that shrinks an edge set to a small key. Unlike `hash`, it is the same on every machine."""

HEAD_START = 100
"""The branchings before the first restart. Nearly every board that was made to be played needs fewer."""
FIRST_TURN = 20
"""The branchings that the first restart gets. Each later one gets one more."""

Node = tuple[int, int, int]
"""A node of the search: its forced edges, its possible edges, and its parent's cover."""


def fill_paths(position: Position, budget: Budget, obeying: Choices | None = None) -> Iterator[Path]:
    """Every route, once each. `obeying` limits them to those that fit its choices. Raises `OutOfBudget`."""
    edges = Edges(position, budget)
    if _must_cross(edges, 0):
        return
    choices = obeying or Choices(0, edges.every_edge)
    routes = _with_restarts(edges, choices) if edges.numbered else _search(edges, choices, Counter())
    found: set[int] = set()
    for route in routes:
        if route and route not in found:
            found.add(route)
            yield edges.path(route)


def count_fills(position: Position, limit: int) -> int:
    """How many routes there are, up to a limit."""
    return sum(1 for _ in islice(fill_paths(position, Budget()), limit))


def _with_restarts(edges: Edges, choices: Choices) -> Iterator[int]:
    """As `_search`, but a route may come more than once."""
    for search, branchings in _turns(edges, choices):
        for _ in range(branchings):
            route = next(search, None)
            if route is None:
                return
            yield route


def _turns(edges: Edges, choices: Choices) -> Iterator[tuple[Iterator[int], int]]:
    """Which search to run next, and for how many branchings.

    With numbers, a search may never get past a bad early choice, so fresh ones keep starting. They take turns
    with one that is never dropped, since it can take long to prove that no route is left.
    """
    tried: Counter[int] = Counter()
    yield _search(edges, choices, tried), HEAD_START
    dice = Dice("restarts")
    lasting = _search(edges, choices, tried, dice)
    for branchings in count(FIRST_TURN):
        yield lasting, branchings
        yield _search(edges, choices, tried, dice), branchings


def _search(edges: Edges, given: Choices, tried: Counter[int], dice: Dice | None = None) -> Iterator[int]:
    """The edges of every route, with a 0 at each branching so that the search can be paused there.

    `tried` counts the branchings on each fault. A restart has `dice`, to draw its first cover at random.
    It also uses `_must_cross` and `_inwards`, which pay only on the open boards that outlast the head start.
    """
    covers = Covers(edges)
    near = sum(dice.below(1 << 64) << shift for shift in range(0, 2 * edges.high, 64)) if dice else 0
    stack: list[Iterator[Node]] = [iter([(given.forced, given.possible, near)])]
    while stack:
        if len(stack) * edges.high > STACK_BITS:
            raise OutOfBudget
        node = next(stack[-1], None)
        if node is None:
            stack.pop()
            continue
        forced, possible, near = node
        choices = _deduce_in_order(edges, forced, possible)
        cover = choices and covers.find(choices, near)
        if not (choices and cover):
            continue
        cover, loops = covers.join_loops(cover, choices)
        # A loop has as many dark squares as light, so the route leaves it from a square of each colour.
        colours = (covers.dark, covers.light)
        cuts = [edges.touching(loop & colour) & ~edges.within(loop) for loop in loops for colour in colours]
        undecided = choices.undecided
        # Legs are slow to find, and seldom make fewer branches than a loop with just two ways out.
        is_narrow = any((cut & undecided).bit_count() <= 2 for cut in cuts)
        legs = _wrong_legs(edges, cover) if edges.numbered and not is_narrow else []
        if not (cuts or legs):
            yield cover
            stack.append(_leaving(each_bit(cover & undecided), choices, cover))
            continue
        if dice and legs and _must_cross(edges, choices.forced):
            continue
        # Prefer a fault with few undecided edges, for fewer branches, or one that keeps recurring.
        fault = min(cuts + legs, key=lambda each: (each & undecided).bit_count() / (1 + tried[each % PRIME]))
        tried[fault % PRIME] += 1
        if fault in legs:
            line = _inwards(edges, fault, undecided) if dice else each_bit(fault & undecided)
            stack.append(_leaving(line, choices, cover))
        else:
            stack.append(_using_one_of(fault & undecided, choices, cover))
        yield 0


def _must_cross(edges: Edges, used: int) -> bool:
    """Whether the numbers that the rim of the board carries would make a route cross itself.

    Going round the rim, they may rise and fall only once. Otherwise two low numbers and two high ones
    alternate, and the route between the low ones separates the high ones.
    """
    if not edges.numbered:
        return False
    grid = edges.position.grid
    carriers = enumerate(edges.carriers(used))
    carried = {square: number for number, squares in carriers for square in grid.squares(squares)}
    rim = [carried[square] for square in grid.rim if square in carried]
    rises = [before < after for before, after in pairwise(rim + rim[:1]) if before != after]
    peaks = sum(rising and not rising_next for rising, rising_next in pairwise(rises + rises[:1]))
    return peaks > 1


def _deduce_in_order(edges: Edges, forced: int, possible: int) -> Choices | None:
    """Decide edges by counting. With numbers, also rule out clashes and the smallest loops."""
    choices = edges.deduce(forced, possible)
    while choices and edges.numbered:
        forced, possible = choices
        banned = (edges.clashes(forced) | _fourth_sides(edges, forced)) & possible
        if banned & forced:
            return None
        if banned:
            choices = edges.deduce(forced, possible ^ banned)
        if choices and choices.forced == forced:
            break
    return choices


def _fourth_sides(edges: Edges, used: int) -> int:
    """The edges that would close a loop of four squares."""
    top, left = used & edges.low, used >> edges.high
    bottom, right = top >> edges.stride, left >> 1
    level = left & right & bottom | (left & right & top) << edges.stride
    upright = top & bottom & right | (top & bottom & left) << 1
    return level | upright << edges.high


def _wrong_legs(edges: Edges, cover: int) -> list[int]:
    """The edges of each leg that joins two numbers that clash."""
    legs, plain = [], edges.squares ^ edges.numbered
    wrong = edges.clashes(cover) & cover
    while wrong:
        edge = wrong & -wrong
        squares = edges.component(edges.degrees(edge)[0] & plain, cover & edges.within(plain))
        legs.append(edge | edges.touching(squares) & cover)
        wrong &= ~legs[-1]
    return legs


def _inwards(edges: Edges, leg: int, undecided: int) -> Iterator[int]:
    """The undecided edges of a leg, from its two numbers inwards.

    Edges forced in this order carry the numbers with them, so clashes show at once.
    """
    tips = edges.numbered
    while step := edges.touching(tips) & leg:
        yield from each_bit(step & undecided)
        leg ^= step
        tips = edges.degrees(step)[0]


def _using_one_of(exits: int, choices: Choices, cover: int) -> Iterator[Node]:
    forced, possible = choices
    for edge in each_bit(exits):
        yield forced | edge, possible, cover
        possible ^= edge


def _leaving(line: Iterable[int], choices: Choices, cover: int) -> Iterator[Node]:
    """Child nodes that cover, without overlap, every route that omits at least one edge of `line`."""
    forced, possible = choices
    for edge in line:
        yield forced, possible ^ edge, cover
        forced |= edge


class Covers:
    """Finds covers, as matchings between the dark and the light squares of a chequerboard."""

    def __init__(self, edges: Edges) -> None:
        self._edges = edges
        self.dark = edges.position.grid.dark & edges.squares
        self.light = edges.squares ^ self.dark

    def find(self, choices: Choices, near: int) -> int | None:
        """A cover that obeys the choices, or `None`. It starts from `near`, a similar cover, to save work."""
        edges, (forced, possible) = self._edges, choices
        cover = near & possible | forced
        _, two, three = edges.degrees(cover)
        cover = forced | cover & ~edges.touching(three | two & edges.ends)
        # Edges that run the same way from squares of one colour never meet, so all can be added at once.
        for shift, plane in ((1, 0), (edges.stride, edges.high)):
            for colour in (self.dark, self.light):
                short = self._short(cover)
                cover |= (short & colour & short >> shift) << plane & possible
        while short := self._short(cover):
            change = self._augmenting_path(short, possible ^ cover, cover ^ forced)
            if not change:
                return None
            cover ^= change
        return cover

    def join_loops(self, cover: int, choices: Choices) -> tuple[int, list[int]]:
        """Join what loops can be joined cheaply. Returns the new cover and the squares of each loop left."""
        edges = self._edges
        route = edges.component(edges.position.head, cover)
        stuck: list[int] = []
        while rest := edges.squares ^ route ^ sum(stuck):
            edges.budget.spend()
            piece = edges.component(rest & -rest, cover)
            while not piece & route:
                swap = self._swap(piece, cover, choices)
                if not swap:
                    break
                edges.budget.spend()
                cover ^= swap
                piece |= edges.across(piece, swap)
                piece = piece | route if piece & route else edges.component(piece, cover)
            stuck = [loop for loop in stuck if not loop & piece]
            if piece & route:
                route = piece
            else:
                stuck.append(piece)
        return cover, stuck

    def _swap(self, loop: int, cover: int, choices: Choices) -> int:
        """One of `Edges.swaps` that joins the loop to another piece of the cover, or 0 if there is none."""
        edges = self._edges
        loose, bridges = cover ^ choices.forced, choices.possible & edges.touching(loop) & ~edges.within(loop)
        return next(edges.swaps(loose, bridges), 0)

    def _short(self, cover: int) -> int:
        """The squares that still need an edge."""
        one, two, _ = self._edges.degrees(cover)
        return self._edges.squares & ~(two | one & self._edges.ends)

    def _augmenting_path(self, short: int, unused: int, loose: int) -> int:
        """A chain of edges, unused and used by turns, whose flip gives two `short` squares an edge each."""
        edges = self._edges
        edges.budget.spend()
        kinds, goals = (unused, loose), short & self.light
        layers = [next(each_bit(short & self.dark), 0)]
        unseen = edges.squares ^ layers[0]
        while not layers[-1] & goals:
            layers.append(edges.across(layers[-1], kinds[len(layers) % 2 - 1]) & unseen)
            if not layers[-1]:
                return 0
            unseen ^= layers[-1]
        square, path = next(each_bit(layers.pop() & goals)), 0
        while layers:
            before = edges.across(square, kinds[len(layers) % 2 - 1]) & layers.pop()
            before &= -before
            path |= edges.within(square | before)
            square = before
        return path
