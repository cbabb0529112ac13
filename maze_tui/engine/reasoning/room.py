"""The room rule. A *room* is a set of squares whose border has one or two undecided edges, its *doors*.

The route must cross the border. Also, with the squares coloured like a chequerboard, every edge joins a dark
square to a light one. So if the room's squares of one colour need more edges than those of the other, the
extra edges must be doors.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges, graph_of
from maze_tui.engine.reasoning.deduction import Deduction, Fault, Flaw, Rule


def deductions(edges: Edges, known: Choices) -> Iterator[Deduction]:
    for room, doors in _rooms(edges, known):
        settings = _possible_settings(edges, known, room, doors)
        always, ever = doors, 0
        for setting in settings:
            always, ever = always & setting, ever | setting
        if settings and (always or ever != doors):
            yield Deduction(Rule.ROOM, always, doors ^ ever, room, edges.border(room) & ~doors)


def whole_board_faults(edges: Edges, known: Choices) -> Iterator[Fault]:
    """Squares that are sealed off from the head, or colours that do not balance over the whole board."""
    cut_off = edges.squares ^ edges.component(edges.position.head, known.possible)
    if cut_off:
        room = edges.component(cut_off & -cut_off, known.possible)
        yield Fault(Flaw.SEALED_ROOM, room, edges.border(room))
    if dark_surplus(edges, known, edges.squares):
        yield Fault(Flaw.COLOURS, edges.squares)


def faults(edges: Edges, known: Choices) -> Iterator[Fault]:
    yield from whole_board_faults(edges, known)
    for room, doors in _rooms(edges, known):
        if not _possible_settings(edges, known, room, doors):
            yield Fault(Flaw.COLOURS, room, edges.border(room) & ~doors)


def still_needed(edges: Edges, known: Choices, squares: int) -> int:
    """How many more edges these squares need. They must be of one colour."""
    need = 2 * squares.bit_count() - (squares & edges.ends).bit_count()
    return need - (edges.touching(squares) & known.forced).bit_count()


def dark_surplus(edges: Edges, known: Choices, room: int) -> int:
    dark = room & edges.position.grid.dark
    return still_needed(edges, known, dark) - still_needed(edges, known, room ^ dark)


def _possible_settings(edges: Edges, known: Choices, room: int, doors: int) -> list[int]:
    """Each subset of the doors that the route could use: it crosses the border, and the colours balance."""
    at_dark = edges.touching(room & edges.position.grid.dark)
    surplus, crossed = dark_surplus(edges, known, room), edges.border(room) & known.forced
    settings = (setting for setting in {0, doors, *each_bit(doors)} if setting or crossed)
    return [one for one in settings if 2 * (one & at_dark).bit_count() - one.bit_count() == surplus]


def _rooms(edges: Edges, known: Choices) -> Iterator[tuple[int, int]]:
    """Each room with its doors: the pieces that fall off when one or two undecided edges are cut."""
    for joining in (known.possible, known.undecided):
        for piece, rest, doors in _cuts(edges, joining, known.undecided):
            edges.budget.spend()
            # The count rule already covers a room of one square.
            yield from ((room, doors) for room in (piece, rest) if room.bit_count() > 1)


def _cuts(edges: Edges, joining: int, cuttable: int) -> Iterator[tuple[int, int, int]]:
    """Each way to split the graph `joining` by one or two `cuttable` edges: the two sides, and those edges.

    Each edge outside a spanning tree closes one loop. An edge that lies on no loop is a cut by itself, and
    two edges that lie on exactly the same loops are a cut together.
    """
    graph, parent = graph_of(edges, joining), {}
    for root in graph:
        if root in parent:
            continue
        parent[root], order = root, [root]
        for square in order:
            for neighbour in graph[square]:
                if neighbour not in parent:
                    parent[neighbour] = square
                    order.append(neighbour)
        # Each loop is named by the edge that closes it. `below` is a square's subtree.
        loops, below = dict.fromkeys(order, 0), {square: 1 << square for square in order}
        alike: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for square in reversed(order):
            above = parent[square]
            for neighbour in graph[square]:
                if neighbour != above and parent[neighbour] != square:
                    edge = edges.between(square, neighbour)
                    loops[square] ^= edge
                    if square < neighbour and edge & cuttable:
                        alike[edge].append((edge, 0))
            if square != root:
                edge = edges.between(square, above)
                if edge & cuttable:
                    alike[loops[square]].append((edge, below[square]))
                loops[above] ^= loops[square]
                below[above] |= below[square]
        for edge, piece in alike.pop(0, ()):
            yield piece, below[root] ^ piece, edge
        for group in alike.values():
            for (edge, piece), (other_edge, other_piece) in combinations(group, 2):
                yield piece ^ other_piece, below[root] ^ piece ^ other_piece, edge | other_edge
