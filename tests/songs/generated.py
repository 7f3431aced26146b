"""A small song for each effect of each format. Each plays one sine wave, so its pitch and level can be measured."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

ROWS = 16
PATTERNS = 3

# libopenmpt tells FastTracker's files from ModPlug's by what pads their names, and plays them differently.
NAME = b" " * 22

# Four levels, so that an offset or a restart can be heard. The last is looped.
STEP = 2048
SAMPLE = [round(level * math.sin(math.tau * index / 16)) for level in (120, 90, 40, 70) for index in range(STEP)]
LOOP = 3 * STEP

# Rows from the first, with | between them. A cell may have a key as @SEMITONES, a volume column as vHEX, and a command.
# The first row has a note unless it says otherwise. What follows a + is in the second channel.
AMIGA = """
    047|047|037; |108|100|103; |208|200|203; |@5 308|300|300; |@5 E31|@0 304|300|300|300; 448|400|400|40F
    |@7 304|502|502; 448|602|600; C20|748|700|700; 800|840|8FF; 910|@0 900|@0 918; |A04|A00|A20; |C10|C40
    |E14|E10; |E24|E20; E41|448|400|400; E42|448|400|400; E53; C20|E71|748|700; C20|E72|748|700; E80|E8F
    |||@0 E92; C10|EA4|EA0; |EB8|EB0; |EC3; |||@2 ED3; |EE3; |F03|F50; ||B02; ||D10; ||B02+D10; ||D10+B02; |E60||E62
"""
FASTTRACKER = """
    |G20|G40; |H04|H00|H20; |K03; |P08|P00|P80; ||@0 R23|R00; |T21|T00|T00; |X14|X10; |X24|X20
    v20|v30; |v64|v72; |v88|v94; vA4|vB8|vB0; vC0|vCF; |vD8|vE8; |@5 vF1|vF0
"""
SCREAM = """
    |A03; ||B02; ||C10; ||B02+C03; |D04|D00|D20; |DF8|D00|D4F; |E08|E00; |EF8|EE8; |F08|F00; |FF8|FE8
    |@5 G08|G00|G00; H48|H00|H00|H0F; |I21|I00|I00; J47|J00|J37; H48|K02|K00; |@7 G04|L02|L00; O10|@0 O00|@0 O18
    ||@0 Q23|Q00; v20|R48|R00|R00; S11|@5 G04|G00|G00; S31|H48|H00; S32|H48|H00; v20 S41|R48|R00; v20 S42|R48|R00
    S80|S8F; |SB0||SB2; |SC3; |||@2 SD3; |SE3; |T50; U48|U00|U0F; |V20|V40; X00|X40|X80; v20|v30
"""
IMPULSE = """
    |M20|N02|N00; |P04|P00|P40; |W04|W00|W20; Y48|Y00|Y00; S51|Y48|Y00; |S63; |T04|T00; |T14|T00; |Z20|Z88|Z10
    v10|v45|v4F; v10|v59|v63; |v6B|v75; v80|vC0; |@5 vC4|vC1; H41|vCF|vCB
"""


@dataclass
class Cell:
    key: int | None = None
    volume: int | None = None
    command: int = 0
    parameter: int = 0


Score = list[list[list[Cell]]]


def parse(text: str, has_letters: bool) -> Score:
    """Patterns of rows of two cells."""
    score = [[[Cell(), Cell()] for _ in range(ROWS)] for _ in range(PATTERNS)]
    for number, pattern in enumerate(score):
        pattern[0][0].key = number
    for row, cells in zip(score[0], text.split("|")):
        for cell, words in zip(row, cells.split("+")):
            for word in words.split():
                if word[0] == "@":
                    cell.key = int(word[1:])
                elif word[0] == "v":
                    cell.volume = int(word[1:], 16)
                else:
                    cell.command = ord(word[0]) - ord("@") if has_letters else int(word[0], 36)
                    cell.parameter = int(word[1:], 16)
    return score


def record(size: int, fields: dict[int, bytes]) -> bytes:
    result = bytearray(size)
    for offset, field in fields.items():
        result[offset : offset + len(field)] = field
    return bytes(result)


def signed(levels: list[int]) -> bytes:
    return bytes(level % 256 for level in levels)


def protracker(score: Score) -> bytes:
    sample = struct.pack(">HBBHH", len(SAMPLE) // 2, 0, 64, LOOP // 2, STEP // 2)
    file = record(1084, {42: sample, 950: bytes([PATTERNS, 127, *range(PATTERNS)]), 1080: b"M.K."})
    for pattern in score:
        for number, row in enumerate(pattern):
            for cell in [*row, Cell(), Cell(command=0xD if number == ROWS - 1 else 0)]:
                period = 0 if cell.key is None else round(428 / 2 ** (cell.key / 12))
                file += struct.pack(">HBB", period, bool(period) << 4 | cell.command, cell.parameter)
        file += bytes(16 * (64 - ROWS))
    return file + signed(SAMPLE)


def fasttracker(score: Score) -> bytes:
    settings = struct.pack("<HI8H", 0x104, 276, PATTERNS, 0, 2, PATTERNS, 1, 1, 6, 125) + bytes(range(PATTERNS))
    file = record(336, {0: b"Extended Module: " + NAME[:20], 37: b"\x1aFastTracker v2.00   ", 58: settings})
    for pattern in score:
        file += struct.pack("<IBHH", 9, 0, ROWS, 10 * ROWS)
        for cell in (cell for row in pattern for cell in row):
            note = [0, 0] if cell.key is None else [49 + cell.key, 1]
            file += bytes([*note, cell.volume or 0, cell.command, cell.parameter])
    file += record(263, {0: struct.pack("<I", 263) + NAME, 27: struct.pack("<HI", 1, 40)})
    file += record(40, {0: struct.pack("<3I4B", len(SAMPLE), LOOP, STEP, 64, 0, 1, 128), 18: NAME})
    return file + signed([level - last for last, level in zip([0, *SAMPLE], SAMPLE)])


def scream_tracker(score: Score) -> bytes:
    tables = bytes([0, 1, 2, 255]) + struct.pack("<4H", 7, 12, 44, 76)
    counts = struct.pack("<BBxx6H4s5B", 0x1A, 16, 4, 1, PATTERNS, 0, 0x1320, 2, b"SCRM", 64, 6, 125, 0xB0, 16)
    file = record(112, {28: counts, 64: bytes([0, 8, *[255] * 30]), 96: tables})
    sample = struct.pack("<H3I4BI", 108, len(SAMPLE), LOOP, len(SAMPLE), 64, 0, 0, 1, 8363)
    file += record(80, {0: b"\1", 14: sample, 76: b"SCRS"})
    for pattern in score:
        pattern[-1][1].command = 3
        rows = b""
        for row in pattern:
            for channel, cell in enumerate(row):
                note = [] if cell.key is None else [0x40 + cell.key, 1]
                volume = [] if cell.volume is None else [cell.volume]
                mask = 128 | 32 * bool(note) | 64 * bool(volume)
                rows += bytes([mask | channel, *note, *volume, cell.command, cell.parameter])
            rows += b"\0"
        file += record(512, {0: struct.pack("<H", 512) + rows})
    return file + signed([level + 128 for level in SAMPLE])


def impulse_tracker(score: Score) -> bytes:
    counts = struct.pack("<8H5B", 4, 0, 1, PATTERNS, 0x214, 0x214, 9, 0, 128, 48, 6, 125, 128)
    tables = bytes([0, 1, 2, 255]) + struct.pack("<4I", 256, 512, 1024, 1536)
    file = record(256, {0: b"IMPM", 32: counts, 64: bytes([32] * 64 + [64] * 64), 192: tables})
    sample = struct.pack("<BB7I", 1, 32, len(SAMPLE), LOOP, len(SAMPLE), 8363, 0, 0, 2048)
    file += record(256, {0: b"IMPS", 17: bytes([64, 0x11, 64]), 46: sample})
    for pattern in score:
        rows = b""
        for row in pattern:
            for channel, cell in enumerate(row):
                note = [] if cell.key is None else [60 + cell.key, 1]
                volume = [] if cell.volume is None else [cell.volume]
                mask = 8 | 3 * bool(note) | 4 * bool(volume)
                rows += bytes([0x81 + channel, mask, *note, *volume, cell.command, cell.parameter])
            rows += b"\0"
        file += record(512, {0: struct.pack("<HH", len(rows), ROWS), 8: rows})
    return file + signed(SAMPLE)


def songs() -> Iterator[tuple[str, str, bytes]]:
    """Each song's rows, extension and file."""
    for kind, write, texts in [
        ("mod", protracker, AMIGA),
        ("xm", fasttracker, AMIGA + FASTTRACKER),
        ("s3m", scream_tracker, SCREAM),
        ("it", impulse_tracker, SCREAM.replace("C10", "C0A") + IMPULSE),
    ]:
        for text in filter(None, map(str.strip, texts.replace("\n", ";").split(";"))):
            yield text, kind, write(parse(text, kind in ("s3m", "it")))
