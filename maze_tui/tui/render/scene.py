"""Which tile each square shows. Tiles are made on demand, so the cost follows what is in view."""

from collections.abc import Iterator
from functools import cached_property

from maze_tui.frozen import Frozen
from maze_tui.play.game import Pen
from maze_tui.play.overlay import Overlay
from maze_tui.rules.grid import Direction, Edge, Square
from maze_tui.rules.pencil import Pencil, lines_from_numbers, link_faults
from maze_tui.rules.state import GameState
from maze_tui.tui.render.tiles import DOT, FLOORS, LEGAL_DOT, SHADE, Frame, Piece, Pipe, Stroke, Tile
from maze_tui.tui.render.walls import walled_rims

ARROWS = dict(zip(Direction, "←→↑↓", strict=True))
FLOOR = Tile(glyph=DOT)
GLOWING_SQUARES = 4
MOST_DIFFERENCES = 300
"""With more squares to compare than this, it is quicker to repaint them all."""


class Scene(Frozen, eq=False, dict=True):
    """A position, with all that is drawn over it."""

    state: GameState
    par: int | None = None
    pencil: Pencil = Pencil()
    overlay: Overlay = Overlay()
    pen: Pen | None = None
    hovered: Square | None = None
    bumped: Square | None = None
    """Where the marker has just had a move refused."""
    flourish: float = 1
    """How far the animation after a win has run, from 0 to 1. A glow runs along the route."""
    with_stars: bool = False
    """Whether a wave of stars then rolls back."""

    @cached_property
    def _tiles(self) -> dict[Square, Tile]:
        return {}

    def tile(self, square: Square) -> Tile:
        if square not in self._tiles:
            tile = self._bare_tile(square)
            if self.state.puzzle.numbers:
                tile = self._with_numbers_and_walls(square, tile)
            if self._has_strokes:
                tile = tile._replace(strokes=tuple(self._strokes(square)))
            tile = self._with_effects(square, self._with_advice(square, tile))
            # While a hint counts a room's colours, that room is the only chequerboard.
            if tile.ground == FLOOR.ground and not self.overlay.needs:
                tile = tile._replace(ground=FLOORS[sum(square) % 2])
            self._tiles[square] = tile
        return self._tiles[square]

    def differences(self, other: "Scene") -> set[Square] | None:
        """The squares that look different in another scene. `None` stands for all of them."""
        is_same_board = self.state.puzzle is other.state.puzzle and self.par == other.par
        if not is_same_board or self.overlay != other.overlay:
            return None
        moved = _changed_part(self.state.path, other.state.path)
        if len(moved) > MOST_DIFFERENCES:
            return None
        # A move also changes its neighbours: their dots, and the marks that lead to it.
        suspects = {*moved, *(square.step(way) for square in moved for way in Direction)}
        if self.pencil is not other.pencil:
            marks = (self.pencil.links ^ other.pencil.links) | (self.pencil.crosses ^ other.pencil.crosses)
            marks |= self._tentative ^ other._tentative
            suspects.update(square for edge in marks for square in edge.squares)
        # Finding the wrong links takes a walk along the trail, so it is not done without need.
        near_move = (Edge.leaving(square, way) for square in moved for way in Direction)
        if self.pencil is not other.pencil or not self.pencil.links.isdisjoint(near_move):
            turned = self._wrong_links ^ other._wrong_links
            if len(turned) > MOST_DIFFERENCES:
                return None
            suspects.update(square for edge in turned for square in edge.squares)
        if self.state.puzzle.numbers:
            # The next number, and the far end of a line, can be anywhere.
            suspects.update(self.state.puzzle.numbers)
            suspects.update(square for square, _ in self._carried.items() ^ other._carried.items())
        suspects |= self._touched_by_effects() | other._touched_by_effects() | {self.state.puzzle.exit}
        on_board = filter(self.state.puzzle.contains, suspects)
        return {square for square in on_board if self.tile(square) != other.tile(square)}

    # The position

    def _bare_tile(self, square: Square) -> Tile:
        state, puzzle = self.state, self.state.puzzle
        is_gem = square in puzzle.gems
        if square in puzzle.barriers:
            return Tile("barrier", "X", "barrier-mark")
        if square == state.position:
            piece = Piece.GEM if is_gem else Piece.MARKER_ON_EXIT if state.won else Piece.MARKER
            return Tile(glyph=Piece.MARKER.glyph if is_gem else "", piece=piece, pipe=self._pipe(square))
        if square in state.move_numbers:
            # Only classic shows the X. In the other modes the pipe is easier to read without it.
            glyph = "" if puzzle.required else "X"
            return Tile(glyph=glyph, piece=Piece.TAKEN_GEM if is_gem else None, pipe=self._pipe(square))
        if square == puzzle.exit:
            return Tile(piece=Piece.LOCKED_EXIT if state.remaining else Piece.EXIT)
        if is_gem:
            return Tile(piece=Piece.GEM)
        return Tile(glyph=LEGAL_DOT, ink="marker") if square in self._legal_squares else FLOOR

    @cached_property
    def _legal_squares(self) -> set[Square]:
        return set(map(self.state.position.step, self.state.legal_moves))

    def _pipe(self, square: Square) -> Pipe:
        path, number, puzzle = self.state.path, self.state.move_numbers[square], self.state.puzzle
        came_from = square.direction_to(path[number - 1]) if number else None
        leads_to = square.direction_to(path[number + 1]) if number + 1 < len(path) else None
        # The colour follows from the move's number alone, so a move repaints only its own squares.
        gradient_length = self.par or puzzle.height + puzzle.width + len(puzzle.required)
        return Pipe(came_from, leads_to, number, 1 / gradient_length)

    def _with_numbers_and_walls(self, square: Square, tile: Tile) -> Tile:
        puzzle = self.state.puzzle
        tile = tile._replace(walls=walled_rims(puzzle.walls).get(square, frozenset()))
        if square in self._carried:
            return tile._replace(carried=self._carried[square], ink="pencil")
        if square not in puzzle.number_at:
            return tile
        number = puzzle.number_at[square]
        if tile.piece:
            piece = tile.piece  # The marker, or the exit.
        elif tile.pipe:
            piece = Piece.PASSED_NUMBER
        else:
            piece = Piece.NEXT_NUMBER if number == self.state.last_number + 1 else Piece.NUMBER
        return tile._replace(piece=piece, number=number, glyph="")

    # Pencil marks and advice

    @cached_property
    def _carried(self) -> dict[Square, int]:
        """The loose end of each line that leaves a number or the marker, with the number that it carries."""
        state, links = self.state, self.pencil.links
        ends = {line[-1]: number for number, line in lines_from_numbers(state, links)} if links else {}
        unnumbered = ends.keys() - state.puzzle.number_at.keys() - {state.position}
        return {square: ends[square] for square in unnumbered if self._is_loose(square)}

    def _is_loose(self, square: Square) -> bool:
        """Whether just one link that is in play reaches this square."""
        linked = (square.step(way) for way in Direction if Edge.leaving(square, way) in self.pencil.links)
        return sum(not self._is_behind_marker(other) for other in linked) == 1

    @cached_property
    def _has_strokes(self) -> bool:
        return self.pencil != Pencil() or self.overlay != Overlay()

    @cached_property
    def _tentative(self) -> frozenset[Edge]:
        return self.pencil.tentative

    @cached_property
    def _wrong_links(self) -> frozenset[Edge]:
        return frozenset(link_faults(self.state, self.pencil.links))

    def _strokes(self, square: Square) -> Iterator[tuple[Direction, Stroke, str]]:
        for way in Direction:
            if stroke := self._stroke_on(Edge.leaving(square, way)):
                yield way, *stroke

    def _stroke_on(self, edge: Edge) -> tuple[Stroke, str] | None:
        """What is drawn along an edge, and in which colour."""
        overlay, (first, second) = self.overlay, edge.squares
        if edge in self.state.puzzle.walls:
            return None
        if overlay.best_route:
            numbers = overlay.best_route.move_numbers
            if first in numbers and second in numbers and abs(numbers[first] - numbers[second]) == 1:
                return Stroke.LINK, "advice"
        if edge in overlay.supposed.edges:
            return Stroke.DASHED if edge in overlay.supposed.links else Stroke.SLASH, "supposed"
        if self._is_behind_marker(first) or self._is_behind_marker(second):
            return None
        is_link = edge in self.pencil.links or edge in overlay.shown.links
        if not (is_link or edge in self.pencil.crosses or edge in overlay.shown.crosses):
            return (Stroke.QUESTION, "label") if edge in overlay.asked else None
        if edge in self._tentative:
            stroke, colour = Stroke.DASHED if is_link else Stroke.SLASH, "supposed"
        else:
            stroke = Stroke.LINK if is_link else Stroke.CROSS
            colour = "advice" if edge in overlay.new_marks else "pencil"
        if edge in overlay.wrong or (edge in self._wrong_links and not overlay.wrong):
            return stroke, "alarm"
        return stroke, "right" if edge in overlay.right else colour

    def _is_behind_marker(self, square: Square) -> bool:
        return square in self.state.move_numbers and square != self.state.position

    def _with_advice(self, square: Square, tile: Tile) -> Tile:
        overlay, position = self.overlay, self.state.position
        # A badge takes no letter and no arrow, so it is lit instead.
        is_named = square in overlay.labels or square == overlay.next_square
        if square in overlay.shaded:
            tile = tile._replace(ground="room-dark", frame=Frame.SHADED)
            if tile.glyph in (DOT, LEGAL_DOT):
                tile = tile._replace(glyph=SHADE)
        if square in overlay.needs:
            ground, sign = ("room-light", "□") if sum(square) % 2 else ("room-dark", "■")
            tile = tile._replace(ground=ground, needs=sign * overlay.needs[square], ink="marker")
        if square in overlay.lit or (tile.number and is_named):
            ground = {"barrier": "barrier", "room-dark": "room-light"}.get(tile.ground, "lit")
            tile = tile._replace(ground=ground, frame=Frame.LIT)
        way = position.direction_to(square) if square == overlay.next_square else None
        if way:
            tile = tile._replace(ground="lit", glyph="" if tile.piece else ARROWS[way], ink="marker")
            tile = tile._replace(carried=0)
        if square in overlay.labels:
            ground = tile.ground if tile.piece or square in overlay.shaded else "lit"
            tile = tile._replace(ground=ground, label=overlay.labels[square], ink="marker")
            if not tile.number:
                tile = tile._replace(frame=None)  # The label picks the square out well enough.
        if square in overlay.broken:
            tile = tile._replace(ground="broken", ink="marker")
        if square == overlay.costly:
            tile = tile._replace(piece=Piece.SLIP, label="", glyph="!*!" if square == position else "")
        return tile

    # Passing effects

    def _touched_by_effects(self) -> set[Square]:
        squares = (self.hovered, self.bumped, self.pen.square if self.pen else None)
        return {*filter(None, squares), *self._glow, *self._sparks}

    def _with_effects(self, square: Square, tile: Tile) -> Tile:
        if tile.pipe and square in self._glow:
            tile = tile._replace(pipe=tile.pipe._replace(glowing=True))
        if square in self._sparks and not tile.piece:
            tile = tile._replace(glyph="★", ink="supposed" if tile == FLOOR else tile.ink)
        if square == self.hovered and square in self._legal_squares:
            tile = tile._replace(ground="touched")
        if self.pen and square == self.pen.square:
            tile = tile._replace(frame=Frame.LOWERED_PEN if self.pen.lowered else Frame.RAISED_PEN)
            if tile.ground != "barrier":
                tile = tile._replace(ground="pressed" if self.pen.lowered else "touched")
        if square == self.bumped == self.state.position:
            tile = tile._replace(piece=Piece.BUMPED_MARKER, label="", glyph="")
        return tile

    @cached_property
    def _glow(self) -> tuple[Square, ...]:
        """The stretch of the route that the flourish lights."""
        if self.flourish == 1 or not self.state.won:
            return ()
        progress = self.flourish * (2 if self.with_stars else 1)
        head = round(progress * (self.state.moves + GLOWING_SQUARES))
        return self.state.path[max(head - GLOWING_SQUARES, 0) : head]

    @cached_property
    def _sparks(self) -> set[Square]:
        """The squares of the flourish's wave of stars: a diamond that grows from the exit."""
        if not (self.with_stars and 0.5 < self.flourish < 1 and self.state.won):
            return set()
        puzzle = self.state.puzzle
        radius = round((2 * self.flourish - 1) * min(puzzle.height + puzzle.width, 40))
        return {
            Square(puzzle.exit.row + down, puzzle.exit.column + side * (radius - abs(down)))
            for down in range(-radius, radius + 1)
            for side in (-1, 1)
        }


def _changed_part(path: tuple[Square, ...], other: tuple[Square, ...]) -> tuple[Square, ...]:
    """The squares of two paths from where the shorter one ends, or all of them if they part before that."""
    shorter, longer = sorted((path, other), key=len)
    if longer[: len(shorter)] != shorter:
        return shorter + longer
    return longer[len(shorter) - 1 :] if len(longer) > len(shorter) else ()
