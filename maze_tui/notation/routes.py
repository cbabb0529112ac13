"""A route as people write it: letters or words, in any case, with or without spaces or commas."""

import re

from maze_tui.errors import InputError
from maze_tui.rules.grid import Direction, Route

_MOVE = re.compile(r"(left|right|up|down|[lrud])|[\s,]+|(.)", re.IGNORECASE | re.ASCII)


def parse_route(text: str) -> Route:
    """Raises `InputError`."""
    route = []
    for token in _MOVE.finditer(text):
        if token[2]:
            cause = "moves are l, r, u and d, or left, right, up and down"
            raise InputError(f"the route has {token[2]!r} at character {token.end()}; {cause}")
        if token[1]:
            route.append(Direction(token[1][0].lower()))
    return tuple(route)
