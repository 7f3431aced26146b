"""Times Everett beside its peers in one run, and prints the tables of docs/performance.md.

`scripts/compare` installs the peers and runs this. Every figure is the best of a few rounds, in each of which all the
contenders take a turn, so that a busy moment favours none.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from compare_drawing import compare_drawing
from measuring import FRAMES, HERE, Figures, bench, best, output, print_table

SPRITES = HERE / "sprites"
WORKLOADS = {"tables": "tables.lua", "spin": "tables.lua", "processes": "processes.lua"}
NEED_INTEGERS = {"hash64", "integers"}


def write_workload(folder: Path, workload: str, count: int) -> None:
    """Lays the workload out as a cart, as a LÖVE game and as a script for stock Lua."""
    source = f"local COUNT, SPIN = {count}, {str(workload == 'spin').lower()}\n"
    source += (SPRITES / WORKLOADS[workload]).read_text()
    header = f"local COUNT, FRAMES = {count}, {FRAMES}\n"
    (folder / "cart/art").mkdir(parents=True, exist_ok=True)
    for place in ["ball.png", "cart/art/ball.png"]:
        shutil.copyfile(SPRITES / "ball.png", folder / place)
    for name, text in {
        "cart/cart.toml": f'title = "Balls"\nram = {max(2, 1 << (count // 2048).bit_length())}\n',
        "cart/main.lua": source,
        "workload.lua": source,
        "main.lua": header + (SPRITES / "love_host.lua").read_text(),
        "conf.lua": "function love.conf(t) t.modules.audio, t.window = false, nil end",
        "stock.lua": header + (SPRITES / "lua_host.lua").read_text(),
    }.items():
        (folder / name).write_text(text)


def time_engines(tool: Path, folder: Path, workload: str, count: int) -> Figures:
    peers: dict[str, list[object]] = {
        "Pyxel": [sys.executable, SPRITES / "pyxel_host.py", workload, count, FRAMES, folder / "ball.png"],
        "LÖVE": ["xvfb-run", "-a", "love", "."],
        "Lua 5.4, script only": ["lua5.4", "stock.lua"],
    }
    software = bench(tool, folder)
    return {name: float(output(command, folder).splitlines()[-1]) for name, command in peers.items()} | {
        "Everett, software": software["frame_ms"],
        "Everett, GL": bench(tool, folder, "gl")["frame_ms"],
        "Everett, script only": software["script_ms"],
    }


def compare_sprites(count: int, tool: Path, folder: Path, rounds: int) -> None:
    columns = []
    for workload in WORKLOADS:
        write_workload(folder, workload, count)
        times = best(time_engines(tool, folder, workload, count) for _ in range(rounds))
        ratios = {
            "fastest peer / software": min(times["Pyxel"], times["LÖVE"]) / times["Everett, software"],
            "Lua 5.4 / script": times["Lua 5.4, script only"] / times["Everett, script only"],
            "GL / LÖVE": times["Everett, GL"] / times["LÖVE"],
        }
        columns.append(times | ratios)
    rows = ([name, *(column[name] for column in columns)] for name in columns[0])
    print_table([f"{count:,} sprites, ms a frame", *WORKLOADS], rows)


def compare_scale(tool: Path, folder: Path, rounds: int) -> None:
    rows = []
    for count in [1_600, 16_000, 65_536, 160_000]:
        write_workload(folder, "processes", count)
        figures = best(bench(tool, folder) for _ in range(rounds))
        script, picture = figures["script_ms"], figures["frame_ms"] - figures["script_ms"]
        each = [script * 1e6 / count, picture * 1e6 / count, round(figures["lua_bytes"] / count)]
        states = (figures["save_ms"] + figures["load_ms"]) / (2 * figures["copy_ms"])
        rows.append([f"{count:,}", figures["frame_ms"], *each, figures["late_ticks"], states])
    head = ["processes", "ms a frame", "script, ns each", "picture, ns each", "bytes each", "late ticks"]
    print_table([*head, "save + load / two copies"], rows)


def time_program(program: Path, commands: dict[str, list[object]]) -> Figures:
    """Leaves LuaJIT out of a program that needs Lua 5.4's integers."""
    times, printed = {}, set()
    for name, command in commands.items():
        if "luajit" in command and program.stem in NEED_INTEGERS:
            continue
        start = time.perf_counter()
        printed.add(output([*command, program.name], program.parent))
        times[name] = (time.perf_counter() - start) * 1000
    if len(printed) != 1:
        sys.exit(f"{program.name} printed different results: {printed}")
    return times


def compare_lua(tool: Path, _folder: Path, rounds: int) -> None:
    peers: dict[str, list[object]] = {
        "`luajit -joff`": ["luajit", "-joff"],
        "Lua 5.4": ["lua5.4"],
        "Lua 5.5": [os.environ.get("LUA55", "lua5.5")],
        "LuaJIT": ["luajit"],
    }
    rows: list[list[object]] = []
    ratios: dict[str, list[float]] = {name: [] for name in peers}
    for program in sorted(Path(os.environ.get("LUA_PROGRAMS", HERE / "lua")).glob("*.lua")):
        times = best(time_program(program, peers | {"ours": [tool, "exec"]}) for _ in range(rounds))
        for name in peers.keys() & times.keys():
            ratios[name].append(times["ours"] / times[name])
        rows.append([program.stem, round(times["ours"]), *(ratios[n][-1] if n in times else "cannot" for n in peers)])
    rows.append(["geometric mean", "", *(statistics.geometric_mean(ratios[name]) for name in peers)])
    print_table(["program", "Everett, ms", *(f"over {name}" for name in peers)], rows)


def main() -> None:
    tables: dict[str, Callable[[Path, Path, int], None]] = {
        "crowd": partial(compare_sprites, 16_000),
        # Too few to hide each other much, which the renderers make use of.
        "few": partial(compare_sprites, 3_000),
        "drawing": compare_drawing,
        "scale": compare_scale,
        "lua": compare_lua,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cart-tool", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=tables, help="print just this table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [options.only] if options.only else tables:
            tables[name](options.cart_tool.resolve(), Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
