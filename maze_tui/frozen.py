"""The base class of the game's values."""

from typing import Self, dataclass_transform

from msgspec import Struct, structs


@dataclass_transform(frozen_default=True)
class Frozen(Struct, frozen=True):
    """Like a frozen dataclass, but much quicker to define. As dataclasses, ours took 50 ms of a launch."""

    def replace(self, **changes: object) -> Self:
        return structs.replace(self, **changes)
