"""Write only what has changed. Textual starts each changed line at the left edge of its widget."""

from textual._compositor import ChopsUpdate
from textual.strip import Strip


def cropped(update: ChopsUpdate) -> ChopsUpdate:
    chops: list[dict[int, Strip | None]] = [{} for _ in update.chops]
    ends: list[list[int]] = [[] for _ in update.chops]
    for y, left, right in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=False):
            first, last = max(x, left), min(end, right)
            if strip is not None and first < last:
                chops[y][first] = strip.crop(first - x, last - x)
                ends[y].append(last)
    return ChopsUpdate(chops, update.spans, ends)
