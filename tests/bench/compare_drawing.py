"""Triangles, lights, sand, text and smoke, each written as a maker would for Everett, LÖVE and Pyxel."""

import shutil
import sys
from pathlib import Path

from measuring import FRAMES, HERE, Figures, bench, best, output, print_table

DRAWING = HERE / "drawing"
WORKLOADS = {
    "flat": "5,000 flat triangles",
    "textured": "2,000 textured triangles",
    "lights": "30 lights over a map",
    "sand": "20,000 grains of sand",
    "text": "a page of text",
    "puffs": "2,000 puffs of 128 pixels",
}
# Pyxel has no textured triangles and no blending.
IN_PYXEL = ["flat", "sand", "text"]


def write_workload(folder: Path, workload: str) -> None:
    """Lays the workload out as a cart, and as a LÖVE game."""
    header = f'local WORKLOAD, FRAMES = "{workload}", {FRAMES}\n'
    shutil.copytree(DRAWING / "art", folder / "cart/art", dirs_exist_ok=True)
    for name, text in {
        "cart/cart.toml": 'title = "Drawing"\nram = 8\n[art.tiles]\ngrid = [16, 16]\n',
        "cart/main.lua": header + (DRAWING / "everett.lua").read_text(),
        "cart/scenes.lua": (DRAWING / "scenes.lua").read_text(),
        "scenes.lua": (DRAWING / "scenes.lua").read_text(),
        "main.lua": header + (DRAWING / "love.lua").read_text(),
        "conf.lua": "function love.conf(t) t.modules.audio, t.window = false, nil end",
    }.items():
        (folder / name).write_text(text)


def time_engines(tool: Path, folder: Path, workload: str) -> Figures:
    peers: dict[str, list[object]] = {"LÖVE": ["xvfb-run", "-a", "love", "."]}
    if workload in IN_PYXEL:
        peers["Pyxel"] = [sys.executable, DRAWING / "pyxel_drawing.py", workload, FRAMES]
    times = {name: float(output(command, folder).splitlines()[-1]) for name, command in peers.items()}
    return times | {renderer: bench(tool, folder, renderer)["frame_ms"] for renderer in ["software", "gl"]}


def compare_drawing(tool: Path, folder: Path, rounds: int) -> None:
    rows: list[list[object]] = []
    for workload, title in WORKLOADS.items():
        write_workload(folder, workload)
        times = best(time_engines(tool, folder, workload) for _ in range(rounds))
        ratio = min(times["LÖVE"], times.get("Pyxel", times["LÖVE"])) / times["software"]
        rows.append([title, times.get("Pyxel", "cannot"), times["LÖVE"], times["software"], times["gl"], ratio])
    print_table(["ms a frame", "Pyxel", "LÖVE", "Everett, software", "Everett, GL", "fastest peer / software"], rows)
