// Reads the browser's gamepads, and makes them rumble.

/** The longest effect that browsers play. A rumble that lasts is renewed before then. */
const RUMBLE_MS = 5000;
const FULL_RUMBLE = 0xffff;
/** The buttons of the standard layout. */
const STANDARD_BUTTONS = 17;

class Gamepads {
  /** @type {Gamepad[]} */
  connected = [];

  /** @param {wasm_bindgen.Controls} controls */
  constructor(controls) {
    this.controls = controls;
    /** What each pad's motors were last told, and when. */
    this.motors = Array.from(controls.gamepad_indices(), () => ({ strong: 0, weak: 0, time: 0 }));
  }

  /** Gives the controls what the gamepads hold, and says whether that is anything. */
  read() {
    this.connected = rawGamepads().map(withStandardLayout);
    const numbers = this.connected.flatMap(({ index, buttons, axes }) => {
      const held = buttons.slice(0, STANDARD_BUTTONS).reduce((all, { pressed }, bit) => all | (+pressed << bit), 0);
      return [index, held, ...[0, 1, 2, 3].map((axis) => axes[axis] ?? 0)];
    });
    return this.controls.set_gamepads(new Float64Array(numbers));
  }

  /** @param {ArrayLike<number>} strengths the strong and the weak motor of each pad; those left out are off */
  rumble(strengths) {
    const time = performance.now();
    this.controls.gamepad_indices().forEach((index, pad) => {
      const [strong, weak, last] = [strengths[2 * pad] ?? 0, strengths[2 * pad + 1] ?? 0, this.motors[pad]];
      const isRunningOut = strong + weak > 0 && time - last.time > RUMBLE_MS / 2;
      if (strong === last.strong && weak === last.weak && !isRunningOut) return;
      this.motors[pad] = { strong, weak, time };
      const effect = { duration: RUMBLE_MS, strongMagnitude: strong / FULL_RUMBLE, weakMagnitude: weak / FULL_RUMBLE };
      const gamepad = this.connected.find((gamepad) => gamepad.index === index);
      gamepad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
    });
  }
}

function rawGamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // The site that frames the page may forbid them.
    return [];
  }
}
