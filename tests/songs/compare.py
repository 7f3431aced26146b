"""Plays songs in Everett and in libopenmpt, and counts those that agree in length, loop, pitch and sound."""

import argparse
import ctypes
import hashlib
import os
import re
import subprocess
import sys
import tempfile
import wave
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias

import generated
import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float32]
Song = tuple[str, str, bytes]

RATE = 48_000
TICK = 960
# Length and loop cover the whole song. Pitch and sound cover its start.
HEARD_SECONDS = 60
# The console's limiter looks this far ahead.
MIXER_DELAY = 32

# How far each measure may be out.
SECONDS = 0.03
CENTS = 5
TICK_CENTS = 15
TICK_LEVEL = 0.06
LEAST_CORRELATION = 0.95

# These are printed and counted, but fail the run only by their length or loop.
KNOWN_DIFFERENCES = re.compile(
    r"""E31|S11       # glissando steps a tick early or late, and ends with its effect
    |E7[12]           # a tremolo that falls to silence takes less than a tick
    |^xm.*T21         # libopenmpt stays silent after a tremor that ends on silence
    |EB8|F50|^it.*T50 # one tick is just past its tolerance, or has two notes in it""",
    re.VERBOSE,
)


@dataclass
class Playing:
    seconds: float
    loop_seconds: float
    samples: Samples


def in_openmpt(file: bytes) -> Playing:
    """Through the library, since openmpt123 does not say where a song loops to."""
    library = ctypes.CDLL("libopenmpt.so.0")
    library.openmpt_module_create_from_memory2.restype = ctypes.c_void_p
    module = ctypes.c_void_p(library.openmpt_module_create_from_memory2(file, ctypes.c_size_t(len(file)), *[None] * 7))
    if not module:
        raise ValueError("libopenmpt refuses it")
    library.openmpt_module_ctl_set_text(module, b"play.at_end", b"continue")
    buffer = (ctypes.c_float * 512)()

    def read(frames: int) -> int:
        return int(library.openmpt_module_read_interleaved_float_stereo(module, RATE, ctypes.c_size_t(frames), buffer))

    def place() -> tuple[int, int]:
        return library.openmpt_module_get_current_order(module), library.openmpt_module_get_current_row(module)

    length, heard, starts = 0, bytearray(), dict[tuple[int, int], int]()
    while frames := read(len(buffer) // 2):
        starts.setdefault(place(), length)
        length += frames
        if length <= HEARD_SECONDS * RATE:
            heard += bytes(buffer)[: 8 * frames]
        if frames < len(buffer) // 2:
            break
    read(1) or read(1)
    loop = starts.get(place(), 0)
    library.openmpt_module_destroy(module)
    return Playing(length / RATE, loop / RATE, np.frombuffer(heard, np.float32).reshape(-1, 2))


def in_everett(cart_tool: str, kind: str, file: bytes) -> Playing:
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder)
        (game / "sound").mkdir()
        (game / f"sound/song.{kind}").write_bytes(file)
        (game / "cart.toml").write_text('title = "Song"')
        (game / "main.lua").write_text('snd.music("song") while true do os.write() end')

        def run(*arguments: str) -> str:
            environment = {**os.environ, "EVERETT_CACHE": ""}
            done = subprocess.run(
                [cart_tool, *arguments], cwd=game, env=environment, capture_output=True, text=True, check=False
            )
            if done.returncode != 0:
                raise ValueError(done.stderr.strip())
            return done.stdout

        run("build", "-o", "song.cart")
        times = re.findall(r"\d+\.\d+", run("info", "song.cart").splitlines()[-1])
        seconds, loop_seconds = float(times[0]), float(times[1]) if len(times) > 1 else 0
        run("run", "song.cart", "--frames", str(int(60 * min(seconds, HEARD_SECONDS))), "--wav", "song.wav")
        with wave.open(str(game / "song.wav")) as recording:
            samples = np.frombuffer(recording.readframes(recording.getnframes()), np.int16).reshape(-1, 2)
    return Playing(seconds, loop_seconds, samples[MIXER_DELAY:].astype(np.float32) / 32768)


def windows(samples: Samples, size: int) -> Samples:
    """By window, side and time."""
    return samples[: len(samples) // size * size].reshape(-1, size, 2).transpose(0, 2, 1)


def spectra(samples: Samples, size: int) -> Samples:
    return np.abs(np.fft.rfft(windows(samples, size) * np.hanning(size))).astype(np.float32)


def compare_music(ours: Samples, theirs: Samples) -> dict[str, tuple[bool, str]]:
    """Pitch is the shift that best lines up the spectra. Sound is the likeness of each semitone's level over time."""
    size = 8192
    cents = np.arange(0, 6000)
    bins = 110 * 2 ** (cents / 1200) * size / RATE
    both = [spectra(samples, size) for samples in (ours, theirs)]
    one, other = (np.interp(bins, np.arange(size // 2 + 1), np.sqrt(it).mean(axis=(0, 1))) for it in both)
    shift = max(range(-100, 101), key=lambda by: np.corrcoef(np.roll(one, -by)[100:-100], other[100:-100])[0, 1])
    edges = np.unique(bins[::100].astype(int))
    one, other = (np.add.reduceat(it[..., : edges[-1]] ** 2, edges[:-1], axis=2).ravel() ** 0.25 for it in both)
    likeness = np.corrcoef(one, other)[0, 1]
    return {
        "pitch": (abs(shift) <= CENTS, f"{shift} cents"),
        "sound": (bool(likeness >= LEAST_CORRELATION), f"correlation {likeness:.3f}"),
    }


def compare_tone(ours: Samples, theirs: Samples) -> dict[str, tuple[bool, str]]:
    """The pitch of one sine wave, and its level on each side, in every tick."""
    levels, pitches = [], []
    for samples in (ours, theirs):
        ticks = windows(samples, TICK) * np.hanning(TICK)
        level = np.sqrt((ticks**2).sum(axis=2))
        levels.append(level / max(level.max(), 1e-9))
        pitches.append(1200 * np.log2(np.abs(np.fft.rfft(ticks.sum(axis=1), 32 * TICK))[:, 1:].argmax(axis=1) + 1))
    is_heard = np.minimum(*levels).max(axis=1) > 0.05
    cents = np.abs(pitches[0] - pitches[1])[is_heard].max(initial=0)
    level = np.abs(levels[0] - levels[1]).max()
    return {
        "pitch": (bool(cents <= TICK_CENTS), f"{cents:.0f} cents"),
        "sound": (bool(level <= TICK_LEVEL), f"{level:.0%} of full level"),
    }


def real_songs(folder: Path) -> Iterable[Song]:
    seen = set()
    for path in sorted(folder.rglob("*")):
        kind = path.suffix[1:].lower()
        if kind in ("mod", "xm", "s3m", "it") and path.is_file():
            file = path.read_bytes()
            if (digest := hashlib.sha256(file).digest()) not in seen:
                seen.add(digest)
                yield f"{path.relative_to(folder).parts[0]}/{path.stem}", kind, file


def count(
    title: str,
    songs: Iterable[Song],
    play: Callable[[str, bytes], Playing],
    compare: Callable[[Samples, Samples], dict[str, tuple[bool, str]]],
) -> bool:
    """Prints each song that differs, and then the counts. Returns whether all the differences are known."""
    counts = Counter[str]()
    for name, kind, file in songs:
        counts.update(["songs", kind])
        try:
            ours, theirs = play(kind, file), in_openmpt(file)
        except ValueError as error:
            print(f"{kind} {name}: {error}", flush=True)
            continue
        times = {"length": (ours.seconds, theirs.seconds), "loop": (ours.loop_seconds, theirs.loop_seconds)}
        results = {what: (abs(a - b) <= SECONDS, f"{a:.2f} s, not {b:.2f}") for what, (a, b) in times.items()}
        shared = min(len(ours.samples), len(theirs.samples))
        results |= compare(ours.samples[:shared], theirs.samples[:shared])
        faults = [f"{what} {text}" for what, (agrees, text) in results.items() if not agrees]
        counts.update(["built", *(what for what, (agrees, _) in results.items() if agrees), *["all"] * (not faults)])
        is_known = results["length"][0] and results["loop"][0] and KNOWN_DIFFERENCES.search(f"{kind} {name}")
        counts["expected"] += bool(is_known or not faults)
        if faults:
            print(f"{kind} {name}: {'; '.join(faults)}", flush=True)
    kinds = ", ".join(f"{counts[kind]} {kind.upper()}" for kind in ("mod", "xm", "s3m", "it"))
    agreed = ", ".join(f"{what} {counts[what]}" for what in ("built", "length", "loop", "pitch", "sound", "all"))
    print(f"{counts['songs']} {title} ({kinds}): {agreed}", flush=True)
    return counts["expected"] == counts["songs"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cart-tool", required=True, type=os.path.abspath)
    parser.add_argument("--songs", required=True, type=Path, help="a folder with real songs somewhere in it")
    parser.add_argument("--only", default="", help="a regular expression for the format and name, such as '^it '")
    arguments = parser.parse_args()

    def chosen(songs: Iterable[Song]) -> Iterable[Song]:
        return (song for song in songs if re.search(arguments.only, f"{song[1]} {song[0]}"))

    play = partial(in_everett, arguments.cart_tool)
    effects_agree = count("generated songs", chosen(generated.songs()), play, compare_tone)
    songs_agree = count("real songs", chosen(real_songs(arguments.songs)), play, compare_music)
    sys.exit(0 if effects_agree and songs_agree else 1)


if __name__ == "__main__":
    main()
