"""What the benchmarks share: running a command, choosing the best round, and printing a table."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
FRAMES = 60

Figures = dict[str, float]


def output(command: Sequence[object], folder: Path) -> str:
    done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def best(rounds: Iterable[Figures]) -> Figures:
    figures = list(rounds)
    return {name: min(one[name] for one in figures) for name in figures[0]}


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row), "|")
    print()


def bench(tool: Path, folder: Path, renderer: str = "software") -> Figures:
    command = [tool, "bench", "cart", "--frames", FRAMES, "--json", "--renderer", renderer]
    figures: Figures = json.loads(output(command, folder))
    return figures
