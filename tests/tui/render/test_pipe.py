from dataclasses import replace

import pytest

from maze_tui.rules.grid import Square
from maze_tui.rules.puzzle import Mode
from maze_tui.tui.render.layout import Scale, Shapes
from maze_tui.tui.render.tiles import FLOORS
from maze_tui.tui.widgets.board import Board
from tests.boards import SAMPLE_ROUTE, after
from tests.tui.player import playing
from tests.tui.render.pictures import (
    EXIT,
    FIELD,
    GEMS,
    MARKER,
    MIDDLE,
    ROOMY,
    SCALES,
    SIZES,
    at_scales,
    between_centres,
    cells,
    is_floor,
    is_rectangle,
    painted,
    quarters_in,
    quarters_of,
)


@pytest.mark.parametrize("size", SIZES)
async def test_the_pipe_is_unbroken_up_to_the_marker(size):
    async with playing(size=size) as player:
        await player.press(*SAMPLE_ROUTE[:8])
        assert all(not is_floor(player, style) for _, style in between_centres(player, player.app.state.path))


async def test_floor_shows_between_parallel_runs_and_a_gem_stays_visible():
    async with playing(GEMS) as player:
        await player.press(*"rrrrdlld")
        x, y = player.centre_of(0, 3)
        assert is_floor(player, player.app.screen.get_style_at(x, y + 2))
        assert player.sees_board()[2] == "$"


async def test_a_move_repaints_all_that_it_changes():
    async with playing(GEMS) as player:
        board = player.app.query_one(Board)
        for key in [*"rrdhzzy", "e", "space", "down", "right", "e", "b", "enter", "t", "h", "d"]:
            await player.press(key)
            painted = cells(player)
            board.refresh()
            await player.settle()
            assert cells(player) == painted, key
        assert board.region_of(Square(0, 0)).size == (9, 5)


@at_scales([s for s in ROOMY if s.shapes is Shapes.QUARTER_BLOCKS or (s.solid and s.height > 3)])
def test_a_gem_is_a_diamond_wider_than_the_square_marker_and_exit(scale):
    picture = painted(scale)
    gem, marker, exit = (quarters_in(colour, picture) for colour in ("gem", "marker", "locked"))
    assert is_rectangle(marker)
    assert is_rectangle(exit)
    assert not is_rectangle(gem)
    assert len({x for x, _ in gem}) >= len({x for x, _ in marker})
    assert len({y for _, y in gem}) >= len({y for _, y in marker})


def test_pieces_are_bold_and_dots_and_barriers_are_not():
    picture = painted(Scale(7, 3), after("*_X/___/_$E"))
    assert {char for char, style in picture.values() if style.bold and char in "*$EX·•"} == set("*$E")
    assert {"X", "·", "•"} <= {char for char, _ in picture.values()}


@at_scales([scale for scale in SCALES if scale.solid and scale.height not in (6, 8)])
@pytest.mark.parametrize("route", ["rrdd", "rrrddl"])
@pytest.mark.parametrize("number", [0, 2])
def test_the_pipe_does_not_bleed_round_the_marker(scale, route, number):
    def trail(state):
        picture = painted(scale, state)
        others = (quarters_in(name, picture) for name in (*FLOORS, "marker"))
        return quarters_of(scale, MIDDLE).difference(*others)

    state = FIELD.follow(route)
    passing = state.follow(route[-1])
    if number:
        # The trail is taken as given, so the numbers before the marker's can stand anywhere.
        before = [square for square in FIELD.puzzle.squares() if square not in passing.path][: number - 2]
        puzzle = replace(
            FIELD.puzzle, mode=Mode.NUMBERS, gems=frozenset(), numbers=(MARKER, *before, MIDDLE, EXIT)
        )
        state = replace(state, puzzle=puzzle)
    assert trail(state) <= trail(passing)
