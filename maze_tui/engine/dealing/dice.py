"""Random numbers that are the same on every machine and Python version, which `random` does not guarantee."""

import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Dice:
    """The SplitMix64 random number generator. With no seed it starts from a random state."""

    def __init__(self, seed: str | None = None) -> None:
        self.state = 0
        for byte in os.urandom(16) if seed is None else seed.encode("utf-8", "surrogatepass"):
            self.state = self._next() ^ byte

    def below(self, limit: int) -> int:
        return self._next() % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def _next(self) -> int:
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return mixed ^ mixed >> 31
