"""Covers: edge sets that give every square its two edges, and each end its one.

A cover is a route, plus perhaps some loops. Squares alternate in colour, so finding one is a bipartite
matching, and a position that has none has no fill route.
"""

from maze_tui.engine.bitboard import each_bit
from maze_tui.engine.edges import Choices, Edges


class Covers:
    def __init__(self, edges: Edges) -> None:
        self._edges = edges
        self.dark = edges.position.grid.dark & edges.squares
        self.light = edges.squares ^ self.dark

    def find(self, choices: Choices, near: int) -> int | None:
        """A cover that obeys the choices, made by mending the edges `near`."""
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
            while not piece & route and (swap := self._swap(piece, cover, choices)):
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
        """Where the loop runs beside another piece, the four edges that turn = into ||."""
        edges, stride = self._edges, self._edges.stride
        loose, bridges = cover ^ choices.forced, choices.possible & edges.touching(loop) & ~edges.within(loop)
        for level, upright in ((loose, bridges >> edges.high), (bridges, loose >> edges.high)):
            if corners := level & level >> stride & upright & upright >> 1:
                corner = corners & -corners
                return corner | corner << stride | (corner | corner << 1) << edges.high
        return 0

    def _short(self, cover: int) -> int:
        """The squares that still need an edge."""
        one, two, _ = self._edges.degrees(cover)
        return self._edges.squares & ~(two | one & self._edges.ends)

    def _augmenting_path(self, short: int, unused: int, loose: int) -> int:
        """Edges, unused and used by turns, from a dark square that is short to a light one."""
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
