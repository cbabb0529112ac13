"""Photograph the real game in a pseudo-terminal: `python -m docs.make_pictures`. Needs DejaVu Sans Mono."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.terminal import Terminal

WIDTH, HEIGHT = 12, 24
PICTURES = {
    "classic": ("--seed 7", "ddrr", "textual-dark"),
    "gems": ("--mode gems --level medium --seed 1", "drddh", "textual-dark"),
    "fill": ("--mode fill --level medium --seed 2", "ddruurdrdruurrdld", "textual-light"),
}


def photograph(screen):
    regular, bold = (ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold"))
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            image.paste(draw_cell(char, bold if char.bold else regular), (x * WIDTH, y * HEIGHT))
    return image


def draw_cell(char, font):
    ink, paper = ("#e0e0e0" if char.fg == "default" else f"#{char.fg}"), f"#{char.bg}"
    cell = Image.new("RGB", (WIDTH, HEIGHT), paper)
    pen = ImageDraw.Draw(cell)
    # Terminals draw half blocks themselves, so that they meet without a gap.
    if char.data == "▄":
        pen.rectangle((0, HEIGHT // 2, WIDTH, HEIGHT), ink)
    else:
        pen.text((0, 0), char.data, ink, font)
    return cell


def main():
    for name, (arguments, keys, theme) in PICTURES.items():
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(*arguments.split(), env={"MAZE_TUI_HOME": home, "TEXTUAL_THEME": theme}) as terminal,
        ):
            terminal.wait_for("Moves: 0").send(keys).settle(2)
            photograph(terminal.screen).save(Path(__file__).parent / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
