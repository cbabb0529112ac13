"""Film and photograph the real game in a pseudo-terminal: `python -m docs.make_pictures`.

Needs DejaVu Sans Mono.
"""

import json
import random
import tempfile
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.writing import board_text
from maze_tui.play.commands import Action
from maze_tui.progress.skills import PRACTICE_RULES
from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.player import save_practice
from maze_tui.tui.render.painter import QUADRANTS
from tests.boards import LESSON, play
from tests.storage.visits import Time, visit, win
from tests.terminal import Terminal, maze

WIDTH, HEIGHT, FONT_SIZE = 12, 24, 20
HERE = Path(__file__).parent
FILMED = ["--mode", "gems", "--level", "medium", "--seed", "1"]
NUMBERS = ["--mode", "numbers", "--level", "medium", "--seed", "1"]
PICTURES = {
    "hint": (["learn", "glance"], "hh", "maze-dark"),
    "home": ([], "m", "maze-light"),
}


@contextmanager
def playing(arguments, theme, prepare=lambda home: None):
    with tempfile.TemporaryDirectory() as home:
        prepare(home)
        with Terminal(*arguments, env={"MAZE_TUI_HOME": home, "TEXTUAL_THEME": theme}) as terminal:
            yield terminal.wait_for("Moves: 0").settle(0.5)


def photograph(screen):
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            image.paste(draw_cell(screen.buffer[y][x]), (x * WIDTH, y * HEIGHT))
    return image


@cache
def draw_cell(char):
    ink, paper = ("#e0e0e0" if char.fg == "default" else f"#{char.fg}"), f"#{char.bg}"
    if char.reverse:
        ink, paper = paper, ink
    cell = Image.new("RGB", (WIDTH, HEIGHT), paper)
    pen = ImageDraw.Draw(cell)
    if char.data not in QUADRANTS:
        font = ImageFont.truetype(f"DejaVuSansMono{'-Bold' if char.bold else ''}.ttf", FONT_SIZE)
        pen.text((0, 0), char.data, ink, font)
        return cell
    # Terminals draw blocks themselves, so that they meet without a gap.
    for number, (top, left) in enumerate(
        [(0, 0), (0, WIDTH // 2), (HEIGHT // 2, 0), (HEIGHT // 2, WIDTH // 2)]
    ):
        if QUADRANTS.index(char.data) >> number & 1:
            cell.paste(ink, (left, top, left + WIDTH // 2, top + HEIGHT // 2))
    return cell


def best_route(arguments):
    return json.loads(maze("generate", "--json", *arguments).stdout)["route"]


def film():
    route = best_route(FILMED)
    with playing(FILMED, "maze-dark") as terminal:
        frames = [photograph(terminal.screen)]
        for key in [*route, *[""] * 12]:
            frames.append(photograph(terminal.send(key).settle(0.15).screen))
    milliseconds = [1200, *[150] * (len(frames) - 2), 3000]
    frames[0].save(HERE / "game.gif", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0)


def play_for_a_while(home):
    """Fill a data folder with a made-up player's first two months, in which they get quicker."""
    dice, time = random.Random(1), Time()
    time.now = datetime.now().astimezone() - timedelta(days=60)
    spec = BoardSpec.preset(Mode.FILL, Level.MEDIUM)
    with visit(spec, time, seed="1", path=Path(home, "maze.sqlite3")) as session:
        for day in range(0, 60, 2):
            play(session, *[Action.HINT] * 14 * (dice.randrange(50) > day + 20))
            time.passes(dice.randrange(60) + 210 - 2.5 * day)
            win(session)
            rule, found = dice.choice(PRACTICE_RULES), dice.randrange(70) < day + 20
            save_practice(session.library.database, rule, found, session.library.now())
            time.now += timedelta(days=2)
            session.go_to(spec)


def main():
    with playing([], "maze-dark", play_for_a_while) as terminal:
        terminal.send("\x10Records\r").wait_for("Past wins").settle(1)
        photograph(terminal.screen).save(HERE / "records.png", optimize=True)
    with playing([], "maze-dark") as terminal:
        terminal.send("\x10Open a board\r").wait_for("Take every")
        terminal.send(f"\x1b[200~{board_text(LESSON[10].puzzle)}\x1b[201~").wait_for("One route").settle()
        photograph(terminal.screen).save(HERE / "open.png", optimize=True)
    film()
    with playing(NUMBERS, "maze-dark") as terminal:
        for key in best_route(NUMBERS)[:17]:
            terminal.send(key).settle(0.1)
        photograph(terminal.settle(0.5).screen).save(HERE / "numbers.png", optimize=True)
    for name, (arguments, keys, theme) in PICTURES.items():
        with playing(arguments, theme) as terminal:
            for key in keys:
                terminal.send(key).settle(0.5)
            photograph(terminal.screen).save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
