"""The deduction rules by brute force, on plain sets. Nothing here is shared with the engine."""

from itertools import combinations, product

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.rules.grid import Direction, Edge


class SlowRules:
    """A finding is an edge, and whether it is used."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.squares = set(puzzle.squares()) - puzzle.barriers
        ways = {square: [Edge.leaving(square, way) for way in Direction] for square in self.squares}
        self.at = {square: set(filter(puzzle.has_edge, edges)) for square, edges in ways.items()}
        self.edges = set().union(*self.at.values())

    def findings(self, rule, used, unused):
        if rule.supposes:
            rounds = 1 if rule is Rule.GLANCE else 3
            guesses = product(self.edges - used - unused, (True, False))
            return {
                (edge, not how) for edge, how in guesses if self._fails(used, unused, {(edge, how)}, rounds)
            }
        return set(getattr(self, f"_{rule.name.lower()}")(used, unused))

    def _need(self, square):
        return 1 if square in (self.puzzle.start, self.puzzle.exit) else 2

    def _joined(self, square, by, stop_at=()):
        reached, waiting = {square}, [square]
        for at in waiting:
            for other in {end for edge in self.at[at] & by for end in edge.squares} - reached:
                reached.add(other)
                waiting += [] if other in stop_at else [other]
        return reached

    def _carries(self, square, used):
        numbers = self.puzzle.number_at
        reached = {square} if square in numbers else self._joined(square, used, numbers)
        return {numbers[at] for at in reached if at in numbers}

    def _count(self, used, unused):
        for square, edges in self.at.items():
            if len(edges - unused) == self._need(square):
                yield from ((edge, True) for edge in edges - used - unused)
            if len(edges & used) == self._need(square):
                yield from ((edge, False) for edge in edges - used - unused)

    def _no_loop(self, used, unused):
        for edge in self.edges - used - unused:
            one, other = (self._joined(square, used) for square in edge.squares)
            joins_the_ends = {self.puzzle.start, self.puzzle.exit} <= one | other
            if one == other or (joins_the_ends and one | other != self.squares):
                yield edge, False

    def _in_order(self, used, unused):
        for edge in self.edges - used - unused if self.puzzle.numbers else ():
            if any(abs(a - b) > 1 for a, b in product(*(self._carries(end, used) for end in edge.squares))):
                yield edge, False

    def _room(self, used, unused):
        open_edges = self.edges - used - unused
        cuts = [*combinations(open_edges, 1), *combinations(open_edges, 2)]
        for cut, joining in product(cuts, (open_edges, open_edges | used)):
            for room in (self._joined(square, joining - set(cut)) for square in cut[0].squares):
                border = {edge for edge in self.edges if len(room.intersection(edge.squares)) == 1}
                if border & open_edges == set(cut):
                    yield from self._doors(room, border & used, cut)

    def _doors(self, room, crossed, doors):
        def sign(square):
            return 1 if sum(square) % 2 else -1

        need, possible = sum(sign(square) * self._need(square) for square in room), []
        for setting in product((True, False), repeat=len(doors)):
            taken = crossed | {door for door, is_used in zip(doors, setting, strict=True) if is_used}
            if taken and need == sum(sign(end) for edge in taken for end in edge.squares if end in room):
                possible.append(set(zip(doors, setting, strict=True)))
        return set.intersection(*possible)

    def _fails(self, used, unused, findings, rounds):
        used = used | {edge for edge, how in findings if how}
        unused = unused | {edge for edge, how in findings if not how}
        if self._is_broken(used, unused):
            return True
        basic = (*self._count(used, unused), *self._no_loop(used, unused), *self._in_order(used, unused))
        return bool(rounds and basic) and self._fails(used, unused, basic, rounds - 1)

    def _is_broken(self, used, unused):
        numbers, from_start = self.puzzle.number_at, self._joined(self.puzzle.start, used)
        return (
            bool(used & unused)
            or any(
                not len(at & used) <= self._need(square) <= len(at - unused) for square, at in self.at.items()
            )
            or any(edge.squares[1] in self._joined(edge.squares[0], used - {edge}) for edge in used)
            or (self.puzzle.exit in from_start and from_start != self.squares)
            or any(
                abs(number - numbers[end]) > 1
                for edge in used
                for start, end in (edge.squares, edge.squares[::-1])
                if end in numbers
                for number in self._carries(start, used)
            )
        )
