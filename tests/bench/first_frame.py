"""Loads a cart in a libretro core and runs its first frame: `first_frame.py CORE CART`."""

import ctypes
import sys
from pathlib import Path

SET_PIXEL_FORMAT = 10


class GameInfo(ctypes.Structure):
    _fields_ = (
        ("path", ctypes.c_char_p),
        ("data", ctypes.c_char_p),
        ("size", ctypes.c_size_t),
        ("meta", ctypes.c_char_p),
    )


def main() -> None:
    core, cart = ctypes.CDLL(sys.argv[1]), Path(sys.argv[2]).read_bytes()
    pictures: list[None] = []
    environment = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(lambda command: command == SET_PIXEL_FORMAT)
    video = ctypes.CFUNCTYPE(None)(lambda: pictures.append(None))
    nothing = ctypes.CFUNCTYPE(ctypes.c_size_t)(lambda: 0)
    core.retro_set_environment(environment)
    core.retro_set_video_refresh(video)
    for name in ["audio_sample", "audio_sample_batch", "input_poll", "input_state"]:
        core[f"retro_set_{name}"](nothing)
    core.retro_init()
    core.retro_load_game(ctypes.byref(GameInfo(None, cart, len(cart), None)))
    core.retro_run()
    if not pictures or not core.retro_get_memory_size(0):
        sys.exit("the core did not play the cart")


if __name__ == "__main__":
    main()
