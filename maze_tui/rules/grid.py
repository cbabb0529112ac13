"""Squares, the edges between them, and the directions of moves."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple


class Direction(StrEnum):
    """A move. Its value is its letter, so `"".join(route)` spells a route."""

    LEFT = "l"
    RIGHT = "r"
    UP = "u"
    DOWN = "d"


Route = tuple[Direction, ...]

_OFFSETS = {Direction.LEFT: (0, -1), Direction.RIGHT: (0, 1), Direction.UP: (-1, 0), Direction.DOWN: (1, 0)}
_DIRECTIONS = {offset: direction for direction, offset in _OFFSETS.items()}


class Square(NamedTuple):
    """A place on the board, counted from 0 at the upper left."""

    row: int
    column: int

    def step(self, direction: Direction) -> "Square":
        down, right = _OFFSETS[direction]
        return Square(self.row + down, self.column + right)

    def direction_to(self, other: "Square") -> Direction | None:
        """The move that leads to `other`, if it is adjacent."""
        return _DIRECTIONS.get((other.row - self.row, other.column - self.column))

    def straight_route_to(self, other: "Square") -> Route:
        """The moves to a square in the same row or column. Empty for any other square."""
        down, right = other.row - self.row, other.column - self.column
        distance = abs(down) + abs(right)
        if not distance or (down and right):
            return ()
        return (_DIRECTIONS[down // distance, right // distance],) * distance


class Edge(NamedTuple):
    """The way between two adjacent squares, named by the upper or left one and `RIGHT` or `DOWN`."""

    row: int
    column: int
    way: Direction

    @classmethod
    def leaving(cls, square: Square, way: Direction) -> "Edge":
        upright = way in (Direction.UP, Direction.DOWN)
        return cls(*min(square, square.step(way)), Direction.DOWN if upright else Direction.RIGHT)

    @property
    def squares(self) -> tuple[Square, Square]:
        first = Square(self.row, self.column)
        return first, first.step(self.way)


def edges_along(start: Square, route: Iterable[Direction]) -> Iterator[Edge]:
    for way in route:
        yield Edge.leaving(start, way)
        start = start.step(way)


def route_along(path: Iterable[Square]) -> Route:
    """The moves that walk a chain of adjacent squares."""
    return tuple(_DIRECTIONS[to.row - at.row, to.column - at.column] for at, to in pairwise(path))


def shared_length(one: Iterable[object], other: Iterable[object]) -> int:
    """How many moves of two routes, or squares of two paths, are the same before they first differ."""
    return sum(takewhile(bool, map(eq, one, other)))
