"""A game in progress. `GameState` alone decides whether a move is legal."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from maze_tui.rules.grid import Direction, Edge, Route, Square, route_along
from maze_tui.rules.puzzle import Puzzle


class Refusal(Enum):
    """Why a move is illegal."""

    EDGE = auto()
    BARRIER = auto()
    TRAIL = auto()
    LOCKED = auto()
    WON = auto()
    WALL = auto()
    OUT_OF_ORDER = auto()


class IllegalMove(Exception):
    """A refused move. `state` is the position in which it was refused."""

    def __init__(self, state: "GameState", direction: Direction, reason: Refusal) -> None:
        super().__init__(f"cannot move {direction.name.lower()}: {reason.name.lower()}")
        self.state, self.direction, self.reason = state, direction, reason


@dataclass(frozen=True)
class GameState:
    """A puzzle and the path walked on it. It is immutable: a move returns a new state. Start with `begin`."""

    puzzle: Puzzle
    path: tuple[Square, ...]
    undone: tuple[Square, ...] = ()
    """The squares that redo would visit, next first."""

    @classmethod
    def begin(cls, puzzle: Puzzle) -> "GameState":
        return cls(puzzle, (puzzle.start,))

    @property
    def position(self) -> Square:
        return self.path[-1]

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @cached_property
    def route(self) -> Route:
        return route_along(self.path)

    @cached_property
    def visited(self) -> frozenset[Square]:
        return frozenset(self.path)

    @cached_property
    def move_numbers(self) -> Mapping[Square, int]:
        """Each square of the path, with the number of the move that reached it. The start has 0."""
        return {square: number for number, square in enumerate(self.path)}

    @cached_property
    def remaining(self) -> frozenset[Square]:
        """The required squares not yet visited. The exit is locked while there are any."""
        return self.puzzle.required - self.visited

    @cached_property
    def last_number(self) -> int:
        """The highest number that the path has passed, or 0 on a board without numbers."""
        return sum(square in self.visited for square in self.puzzle.numbers)

    @cached_property
    def legal_moves(self) -> tuple[Direction, ...]:
        return tuple(move for move in Direction if not self._refusal(self.position, move, self.visited))

    @property
    def won(self) -> bool:
        return self.position == self.puzzle.exit

    @property
    def lost(self) -> bool:
        return not self.won and not self.legal_moves

    def move(self, direction: Direction) -> "GameState":
        """The state after one move. Raises `IllegalMove`."""
        return self.follow([direction])

    def follow(self, route: Iterable[str]) -> "GameState":
        """The state after some moves, given as directions or letters. Raises `IllegalMove`."""
        path, visited = list(self.path), set(self.visited)
        for direction in map(Direction, route):
            if reason := self._refusal(path[-1], direction, visited):
                raise IllegalMove(self._extended_to(path), direction, reason)
            path.append(path[-1].step(direction))
            visited.add(path[-1])
        return self._extended_to(path)

    def run(self, direction: Direction, links: Set[Edge]) -> "GameState":
        """Move, and then `run_on`. Raises `IllegalMove`."""
        return self.move(direction).run_on(links)

    def run_on(self, links: Set[Edge] = frozenset()) -> "GameState":
        """Move on for as long as only one move is legal, or only one legal move is among the `links`."""
        path = list(self.path)
        visited = set(path)
        while True:
            legal = [way for way in Direction if not self._refusal(path[-1], way, visited)]
            onward = [way for way in legal if Edge.leaving(path[-1], way) in links] or legal
            if len(onward) != 1:
                return self._extended_to(path)
            path.append(path[-1].step(onward[0]))
            visited.add(path[-1])

    def undo(self) -> "GameState":
        return self.rewind(self.moves - 1)

    def redo(self) -> "GameState":
        return replace(self, path=self.path + self.undone[:1], undone=self.undone[1:])

    def restart(self) -> "GameState":
        return self.rewind(0)

    def rewind(self, moves: int) -> "GameState":
        """Undo all but the first `moves` moves; redo brings them back one by one."""
        kept = max(moves, 0) + 1
        return replace(self, path=self.path[:kept], undone=self.path[kept:] + self.undone)

    def _refusal(self, position: Square, direction: Direction, visited: Set[Square]) -> Refusal | None:
        puzzle, target = self.puzzle, position.step(direction)
        if position == puzzle.exit:
            return Refusal.WON
        if not puzzle.contains(target):
            return Refusal.EDGE
        if puzzle.walls and Edge.leaving(position, direction) in puzzle.walls:
            return Refusal.WALL
        if target in puzzle.barriers:
            return Refusal.BARRIER
        if target in visited:
            return Refusal.TRAIL
        number = puzzle.number_at.get(target)
        if number and puzzle.numbers[number - 2] not in visited:
            return Refusal.OUT_OF_ORDER
        if target == puzzle.exit and not puzzle.required <= visited:
            return Refusal.LOCKED
        return None

    def _extended_to(self, path: list[Square]) -> "GameState":
        # Retracing the undone moves by hand keeps the rest of them for redo.
        added = tuple(path[len(self.path) :])
        retraced = self.undone[: len(added)] == added
        return replace(self, path=tuple(path), undone=self.undone[len(added) :] if retraced else ())
