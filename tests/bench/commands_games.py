"""Writes the games and the replays that commands.py times. They use nothing that release 0.1.0 lacks."""

import random
import shutil
import struct
import zlib
from pathlib import Path

from measuring import HERE

ROOM = """local moves = {{}}
{moves}
return function(thing, frame) moves[frame % #moves + 1](thing, frame) end
"""
MOVE = """moves[#moves + 1] = function(thing, frame)
  thing.x = thing.x + math.sin(frame / {0}) * 2
  thing.y = (thing.y + {0} % 3) % 252
end
"""
MAP = """<map version="1.10" orientation="orthogonal" width="{columns}" height="16" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="4">
  <image source="tiles.png" width="64" height="64"/>
 </tileset>
 <layer id="1" name="ground" width="{columns}" height="16"><data encoding="csv">{cells}</data></layer>
</map>
"""


def png(side: int, chance: random.Random) -> bytes:
    """A square of twelve colours, in runs of four pixels."""

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    colors = [bytes([20 * shade, 255 - 20 * shade, 90 * (shade % 3)]) for shade in range(12)]
    rows = b"".join(b"\0" + b"".join(4 * color for color in chance.choices(colors, k=side // 4)) for _ in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")


def write_game(folder: Path, size: int, ram: int = 2) -> None:
    """At size 1 it has 1,000 lines of Lua, 20 sprites and processes, 64 columns of map, a tune and one test."""
    chance, columns = random.Random(size), 64 * size
    cells = ",".join(str(chance.randrange(17) if chance.random() < 0.4 else 0) for _ in range(16 * columns))
    files: dict[str, str | bytes] = {
        "cart.toml": f'title = "Timed"\nid = "0123456789abcdef"\nram = {ram}\n[sound]\nblip = {{ preset = "blip" }}\n',
        "size.lua": f"return {size}",
        "maps/world.tmx": MAP.format(columns=columns, cells=cells),
        "maps/tiles.png": png(64, chance),
    }
    for number in range(1, 10 * size + 1):
        files[f"rooms/room{number}.lua"] = ROOM.format(moves="".join(MOVE.format(number + n) for n in range(25)))
    for number in range(1, 20 * size + 1):
        files[f"art/creature{number}.png"] = png(32, chance)
    for number in range(1, size + 1):
        lead, bass = (" ".join(chance.choices("cdefgab", k=notes)) for notes in (80, 20))
        files[f"sound/tune{number}.mml"] = f"t120\nlead: @lead o5 l8 {lead}\nbass: @triangle o2 l2 {bass}\n"
        files[f"tests/play{number}.input"] = f"frames 300\n{number} 1 a\n"
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    shutil.copy(HERE / "timed_game/main.lua", folder)


def write_looped(replay: Path, frames: int, path: Path) -> None:
    """A test's replay, played over and over."""
    lines = [line.split(maxsplit=1) for line in replay.read_text().splitlines() if line[:1].isdigit()]
    period = len(replay.with_suffix(".hashes").read_text().splitlines())
    looped = ((start + int(frame), rest) for start in range(0, frames, period) for frame, rest in lines)
    path.write_text(f"frames {frames}\n" + "".join(f"{frame} {rest}\n" for frame, rest in looped if frame < frames))
