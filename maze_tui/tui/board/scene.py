"""A game as tiles. A move costs the same here however long the trail is."""

from collections.abc import Iterable

from maze_tui.play.game import Game
from maze_tui.rules.grid import Direction, Edge, Square, edges_along
from maze_tui.rules.pencil import Pencil
from maze_tui.tui.board.tiles import BARRIER, DOT, FLOOR, GEM, LEGAL_DOT, Piece, Pipe, Stroke, Tile

ARROWS = dict(zip(Direction, "←→↑↓", strict=True))


class Scene:
    """The squares that only the trail has touched are worked out when they are asked for."""

    def __init__(self, game: Game) -> None:
        self.puzzle = game.state.puzzle
        self._path: tuple[Square, ...] = ()
        self._move_numbers: dict[Square, int] = {}
        self._step = _gradient_step(game)
        self.special: dict[Square, Tile] = {}
        """The marker, the exit, and whatever marks, advice and effects have touched."""
        self.show(game)

    def fits(self, game: Game) -> bool:
        return game.state.puzzle is self.puzzle and _gradient_step(game) == self._step

    def tile(self, square: Square) -> Tile:
        return self.special.get(square) or self.plain_tile(square)

    def plain_tile(self, square: Square) -> Tile:
        if square in self.puzzle.barriers:
            return BARRIER
        if (number := self._move_numbers.get(square)) is not None:
            return self._trail(square, number)
        return GEM if square in self.puzzle.gems else FLOOR

    def show(self, game: Game) -> set[Square]:
        """Take on this turn of the game. Returns the squares of the trail that have changed."""
        changed = self._follow_path(game.state.path)
        self.special = {}
        self._add_pieces(game)
        self._add_lines(game)
        self._add_advice(game)
        return changed

    def _follow_path(self, path: tuple[Square, ...]) -> set[Square]:
        before, shared = self._path, min(len(self._path), len(path))
        if before[:shared] != path[:shared]:
            shared = 0
        for square in before[shared:]:
            del self._move_numbers[square]
        self._move_numbers.update((square, number) for number, square in enumerate(path[shared:], shared))
        self._path = path
        if len(before) == len(path) == shared:
            return set()
        return {*before[shared:], *path[max(shared - 1, 0) :]}

    def _trail(self, square: Square, number: int) -> Tile:
        path = self._path
        came_from = square.direction_to(path[number - 1]) if number else None
        leads_to = square.direction_to(path[number + 1]) if number + 1 < len(path) else None
        pipe = Pipe(came_from, leads_to, number, self._step)
        if square in self.puzzle.gems:
            return Tile(piece=Piece.TAKEN_GEM, pipe=pipe)
        # With nothing to visit, the X is the whole of the game's rule.
        return Tile(glyph="" if self.puzzle.required else "X", pipe=pipe)

    def _add_pieces(self, game: Game) -> None:
        state, special = game.state, self.special
        for square in map(state.position.step, state.legal_moves):
            if square not in self.puzzle.gems:
                special[square] = Tile(glyph=LEGAL_DOT, ink="marker")
        special[self.puzzle.exit] = Tile(piece=Piece.LOCKED_EXIT if state.remaining else Piece.EXIT)
        marker = Piece.MARKER_ON_EXIT if state.won else Piece.MARKER
        glyph = ""
        if state.position in self.puzzle.gems:
            marker, glyph = Piece.GEM, Piece.MARKER.glyph
        special[state.position] = Tile(
            glyph=glyph, piece=marker, pipe=self._trail(state.position, state.moves).pipe
        )

    def _add_lines(self, game: Game) -> None:
        overlay, pencil, state = game.advice.overlay, game.pencil, game.state

        def ahead(edge: Edge) -> bool:
            return all(self._move_numbers.get(end, state.moves) == state.moves for end in edge.squares)

        shown = pencil.without(edge for edge in pencil.edges if not ahead(edge)).without(
            overlay.supposed.edges
        )
        self._draw(shown.without(overlay.new_marks), Stroke.LINK, "pencil")
        self._draw(shown.without(shown.edges - overlay.new_marks), Stroke.LINK, "advice")
        self._draw(overlay.supposed, Stroke.DASHED, "supposed")
        if best := overlay.best_route:
            self._stroke(edges_along(self.puzzle.start, best.route), Stroke.LINK, "advice")

    def _draw(self, marks: Pencil, link: Stroke, colour: str) -> None:
        self._stroke(marks.links, link, colour)
        self._stroke(marks.crosses, Stroke.CROSS, colour)

    def _stroke(self, edges: Iterable[Edge], stroke: Stroke, colour: str) -> None:
        for edge in edges:
            first, second = edge.squares
            back = Direction.LEFT if edge.way is Direction.RIGHT else Direction.UP
            # A cross lies on the boundary, which belongs to the first square.
            sides = [(first, edge.way)] if stroke is Stroke.CROSS else [(first, edge.way), (second, back)]
            for square, way in sides:
                tile = self.tile(square)
                strokes = sorted((*tile.strokes, (way, stroke, colour)), key=lambda one: one[0])
                self.special[square] = tile._replace(strokes=tuple(strokes))

    def _add_advice(self, game: Game) -> None:
        overlay, special, position = game.advice.overlay, self.special, game.state.position
        for square in overlay.room:
            tile, dark = self.tile(square), sum(square) % 2 == 0
            glyph = tile.glyph if tile.glyph != DOT or tile.strokes else "■" if dark else "□"
            special[square] = tile._replace(
                ground="room-dark" if dark else "room-light", glyph=glyph, ink="marker"
            )
        if (ahead := overlay.next_square) and (way := position.direction_to(ahead)):
            tile = self.tile(ahead)
            special[ahead] = tile._replace(
                ground="lit", glyph="" if tile.piece else ARROWS[way], ink="marker"
            )
        for square, label in overlay.labels.items():
            tile = self.tile(square)
            ground = tile.ground if tile.piece or square in overlay.room else "lit"
            special[square] = tile._replace(ground=ground, glyph=label, ink="marker")
        for square in overlay.broken:
            special[square] = self.tile(square)._replace(ground="broken", ink="marker")
        if slip := overlay.costly:
            special[slip] = self.tile(slip)._replace(
                piece=Piece.SLIP, glyph="!*!" if slip == position else ""
            )


def _gradient_step(game: Game) -> float:
    """The colour follows from the move's number, so a move repaints only its own squares."""
    puzzle = game.state.puzzle
    return 1 / (game.board.par or puzzle.height + puzzle.width + len(puzzle.required))
