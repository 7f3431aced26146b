"""Times cart-tool's commands, the core's start, reloading and rewinding, and prints tables of docs/performance.md.

    python3 tests/bench/commands.py --cart-tool target/release/cart-tool --core target/release/libeverett_libretro.so

With --other, a second cart-tool takes its turn at each command. The commands' times are of the processor, on all cores.
"""

import argparse
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from commands_games import write_game, write_looped
from measuring import HERE, output, print_table

HOUR = 60 * 60 * 60
COLD_BUILD = "build, nothing cached"
BOT = HERE / "timed_game/bot.lua"
# In order, since some use what an earlier one wrote.
COMMANDS: dict[str, list[object]] = {
    COLD_BUILD: ["build", "game", "-o", "game.cart"],
    "build": ["build", "game", "-o", "game.cart"],
    "run, one frame": ["run", "game.cart", "--frames", 1],
    "run, a minute": ["run", "game.cart", "--frames", 3600],
    "run --gif, ten seconds": ["run", "game.cart", "--frames", 600, "--gif", "play.gif"],
    "run --wav, a minute": ["run", "game.cart", "--frames", 3600, "--wav", "play.wav"],
    "test --update": ["test", "game", "--update"],
    "score, eight levels": ["score", "game.cart", "--generate", 8, "--bot", BOT],
    "eval, after a minute": ["eval", "game.cart", "os.frame()", "--frame", 3600],
    "export --web": ["export", "game.cart", "--web", "-o", "game.html"],
    "export --linux": ["export", "game.cart", "--linux", "-o", "game.x86_64"],
}

Time = float | None


def processor_ms(command: Sequence[object], folder: Path) -> Time:
    """None if it fails, as a command does that an older or smaller cart-tool lacks."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return (usage.ru_utime + usage.ru_stime) * 1000

    before, words = used(), [str(word) for word in command]
    environment = os.environ | {"EVERETT_CACHE": str(folder / "cache"), "XDG_DATA_HOME": str(folder / "data")}
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        print(" ".join(words), "failed:", done.stderr.partition("\n")[0], file=sys.stderr)
    return None if done.returncode else used() - before


def least(times: Sequence[Time]) -> Time:
    return min((time for time in times if time is not None), default=None)


def cells(times: Sequence[Time]) -> list[object]:
    """The time, and if there is another, that and their ratio."""
    shown: list[object] = ["cannot" if time is None else round(time) for time in times]
    return shown if len(times) == 1 else [*shown, times[0] / times[1] if times[0] and times[1] else ""]


def heads(name: str, tools: Sequence[Path]) -> list[str]:
    return [name, "other", "ratio"] if len(tools) > 1 else [name]


def time_commands(tools: Sequence[Path], core: Path | None, scratch: Path, rounds: int) -> None:
    rows: dict[str, list[object]] = {}
    for size in [1, 10]:
        folders = [scratch / f"size{size}-{number}" for number in range(len(tools))]
        for folder in folders:
            write_game(folder / "game", size)
        for name, arguments in COMMANDS.items():
            times: list[list[Time]] = [[] for _ in tools]
            for _ in range(rounds):
                for tool, folder, own in zip(tools, folders, times, strict=True):
                    if name == COLD_BUILD:
                        shutil.rmtree(folder / "cache", ignore_errors=True)
                    own.append(processor_ms([tool, *arguments], folder))
            rows.setdefault(name, []).extend(cells([least(own) for own in times]))
        if core:
            command = [sys.executable, HERE / "first_frame.py", core, "game.cart"]
            time = least([processor_ms(command, folders[0]) for _ in range(rounds)])
            row = rows.setdefault("the core's load and first frame, with Python's start", [])
            row.extend(cells([time, None][: len(tools)]))
    head = ["ms of processor time", *heads("small", tools), *heads("large", tools)]
    print_table(head, ([name, *row] for name, row in rows.items()))


def time_platformer(tools: Sequence[Path], platformer: Path, scratch: Path, frames: int) -> None:
    """A reload is the same work as a headless run, which every release has."""
    write_looped(platformer / "tests/win.input", frames, scratch / "long.input")
    carts = [f"platformer{number}.cart" for number in range(len(tools))]
    for tool, cart in zip(tools, carts, strict=True):
        processor_ms([tool, "build", platformer, "-o", cart], scratch)
    commands: dict[str, list[object]] = {
        f"run --headless, {frames:,} frames": ["run", "--headless", "--input", "long.input"],
        "score, eight levels": ["score", "--generate", 8, "--bot", platformer / "bot.lua"],
    }
    rows = []
    for name, (command, *arguments) in commands.items():
        times = [processor_ms([it, command, cart, *arguments], scratch) for it, cart in zip(tools, carts, strict=True)]
        rows.append([name, *cells(times)])
    print_table(["the platformer", *heads("ms of processor time", tools)], rows)


def time_sessions(tool: Path, scratch: Path, frames: int) -> None:
    """These are by the clock, so they need a quiet machine."""
    plays: dict[str, list[object]] = {
        f"the platformer, {frames:,} frames": ["platformer0.cart", "--input", "long.input"]
    }
    for ram in [2, 32, 256]:
        write_game(scratch / f"ram{ram}", 1, ram)
        plays[f"the small game, 3,600 frames, `ram = {ram}`"] = [f"ram{ram}", "--frames", 3600]
    rows = []
    for name, arguments in plays.items():
        figures = json.loads(output([tool, "bench", "--reload", "--json", *arguments], scratch))
        times = [figures[key] for key in ["slowest_tick_ms", "rewind_ms", "slowest_rewind_ms"]]
        rows.append([name, round(figures["reload_ms"]), *times])
    print_table(["ms", "reload", "slowest tick of play", "a tick of rewinding", "the slowest"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cart-tool", type=Path, required=True)
    parser.add_argument("--other", type=Path, help="a cart-tool to compare with")
    parser.add_argument("--core", type=Path, help="the libretro core")
    parser.add_argument(
        "--platformer",
        type=Path,
        default=HERE.parent.parent / "carts/platformer",
        help="its sources, if the other cart-tool needs older ones",
    )
    parser.add_argument("--frames", type=int, default=HOUR, help="how long the platformer is played")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    tools = [tool.resolve() for tool in [options.cart_tool, options.other] if tool]
    with tempfile.TemporaryDirectory() as scratch:
        time_commands(tools, options.core and options.core.resolve(), Path(scratch), options.rounds)
        time_platformer(tools, options.platformer.resolve(), Path(scratch), options.frames)
        time_sessions(tools[0], Path(scratch), options.frames)


if __name__ == "__main__":
    main()
