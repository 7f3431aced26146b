// Gamepads, which take the console's four pads in the order that they are connected.

/** The Gamepad API's standard layout. Buttons go by place: A is the right-hand one, whatever is printed on it. */
const LAYOUT = { b: 0, a: 1, y: 2, x: 3, l: 4, r: 5, select: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };
const STICK_THRESHOLD = 0.5;
/** The longest effect that browsers play. A rumble that lasts is renewed before then. */
const RUMBLE_MS = 5000;
const FULL_RUMBLE = 0xffff;

class Gamepads {
  /** @type {(Gamepad | undefined)[]} */
  slots = Array(PADS).fill(undefined);
  /** What each pad's motors were last told, and when. */
  motors = this.slots.map(() => ({ strong: 0, weak: 0, time: 0 }));

  /** The buttons that each pad holds. A gamepad that leaves frees its slot, and the others keep theirs. */
  read() {
    const connected = connectedGamepads();
    this.slots = this.slots.map((slot) => connected.find((gamepad) => gamepad.index === slot?.index));
    for (const gamepad of connected) {
      const free = this.slots.indexOf(undefined);
      if (free >= 0 && !this.slots.includes(gamepad)) this.slots[free] = gamepad;
    }
    return this.slots.map((gamepad) => {
      if (!gamepad) return 0;
      const pressed = Object.entries(LAYOUT).filter(([, index]) => gamepad.buttons[index]?.pressed);
      const stick = directions(gamepad.axes[0], gamepad.axes[1], STICK_THRESHOLD);
      return pressed.reduce((held, [name]) => held | bit(name), stick);
    });
  }

  /** @param {ArrayLike<number>} strengths the strong and the weak motor of each pad; those left out are off */
  rumble(strengths) {
    const time = performance.now();
    this.slots.forEach((gamepad, pad) => {
      const [strong, weak, last] = [strengths[2 * pad] ?? 0, strengths[2 * pad + 1] ?? 0, this.motors[pad]];
      const isRunningOut = strong + weak > 0 && time - last.time > RUMBLE_MS / 2;
      if (strong === last.strong && weak === last.weak && !isRunningOut) return;
      this.motors[pad] = { strong, weak, time };
      const effect = { duration: RUMBLE_MS, strongMagnitude: strong / FULL_RUMBLE, weakMagnitude: weak / FULL_RUMBLE };
      gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    });
  }
}

function connectedGamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // The site that frames the page may forbid them.
    return [];
  }
}
