"""The drawing benchmarks that Pyxel can draw, as scenes.lua describes them."""

import statistics
import sys
import time
from collections.abc import Callable

import pyxel

Draw = Callable[[int], None]


def flat() -> Draw:
    things, tri = [(i * 37 % 448, i * 91 % 251, 8 + i % 33, 1 + i % 15) for i in range(1, 5001)], pyxel.tri

    def draw(frame: int) -> None:
        for left, y, size, color in things:
            x = left + frame % 9
            tri(x, y, x + size, y + 5, x + 7, y + size, color)

    return draw


def sand() -> Draw:
    canvas, full = pyxel.Image(448, 252), [False] * (448 * 253)
    grains, pset = [[1 + i * 37 % 446, i * 91 % 251] for i in range(1, 20001)], canvas.pset
    for x, y in grains:
        full[y * 448 + x] = True

    def draw(frame: int) -> None:
        side = frame % 2 * 2 - 1
        for grain in grains:
            x, y = grain
            to_y = (y + 1) % 252
            to_x = x + side if full[to_y * 448 + x] and 1 < x < 446 else x
            if not full[to_y * 448 + to_x]:
                full[y * 448 + x], full[to_y * 448 + to_x], grain[0], grain[1] = False, True, to_x, to_y
                pset(x, y, 0)
                pset(to_x, to_y, 9)
        pyxel.blt(0, 0, canvas, 0, 0, 448, 252)

    return draw


def text() -> Draw:
    """Pyxel's letters are 4x6, so a page has more of them."""
    line = ("The quick brown fox jumps over the lazy dog. " * 3)[:111]

    def draw(frame: int) -> None:
        for row in range(42):
            pyxel.text(frame % 3, row * 6, line, 7)

    return draw


pyxel.init(448, 252, headless=True)
draw_frame, times = {"flat": flat, "sand": sand, "text": text}[sys.argv[1]](), []
for number in range(int(sys.argv[2])):
    start = time.perf_counter()
    pyxel.cls(0)
    draw_frame(number)
    times.append(time.perf_counter() - start)
print(statistics.median(times) * 1000)
