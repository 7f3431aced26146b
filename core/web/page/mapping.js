// Gives the standard layout to gamepads for which the browser has none: by a guess, or as the player has set them up.

/**
 * A button, or an axis at a position.
 * @typedef {{ button: number } | { axis: number, at: number }} PadSource
 */
/**
 * The source of each of the standard layout's buttons, by its index there.
 * @typedef {Record<number, PadSource | undefined>} PadLayout
 */

/** What setting up asks for, with its index in the standard layout. */
const SETUP_STEPS = Object.entries({
  up: 12,
  down: 13,
  left: 14,
  right: 15,
  "A, the right button": 1,
  "B, the bottom button": 0,
  "X, the top button": 3,
  "Y, the left button": 2,
  "L, the left shoulder": 4,
  "R, the right shoulder": 5,
  Select: 8,
  Start: 9,
});
/** A hat that is one axis goes clockwise from -1, which is up, in eight steps, and rests beyond 1. */
const HAT_STEP = 2 / 7;
const HAT_AXIS = 9;
const LAYOUTS_KEY = "everett-gamepads";

/**
 * By each gamepad's id.
 * @type {Record<string, PadLayout | undefined>}
 */
const padLayouts = readSetting(LAYOUTS_KEY) ?? {};

/**
 * Most such pads are either Xbox pads as Linux lists them, or plain USB pads.
 * @param {Gamepad} gamepad
 * @returns {PadLayout}
 */
function guessLayout({ buttons, axes }) {
  const isXbox = buttons.length === 11 && axes.length === 8;
  const order = isXbox ? { 0: 0, 1: 1, 2: 2, 3: 3, 8: 6, 9: 7 } : { 0: 2, 1: 1, 2: 3, 3: 0, 8: 8, 9: 9 };
  /** @type {PadLayout} */
  const layout = { 4: { button: 4 }, 5: { button: 5 } };
  for (const [index, button] of Object.entries(order)) layout[+index] = { button };
  const [across, down] = [axes.length - 2, axes.length - 1];
  if (axes.length === HAT_AXIS + 1) {
    [12, 15, 13, 14].forEach((index, turn) => (layout[index] = { axis: HAT_AXIS, at: 2 * turn * HAT_STEP - 1 }));
  } else if (axes.length >= 6) {
    [12, 13, 14, 15].forEach((index, way) => (layout[index] = { axis: way < 2 ? down : across, at: way % 2 ? 1 : -1 }));
  }
  return layout;
}

/**
 * @param {Gamepad} gamepad
 * @param {PadSource | undefined} source
 */
function isSourceHeld({ buttons, axes }, source) {
  if (!source) return false;
  if ("button" in source) return buttons[source.button]?.pressed ?? false;
  const value = axes[source.axis];
  if (source.axis !== HAT_AXIS) return value * source.at > 0.5;
  // A diagonal holds both of its neighbours. No position is 0, which is what a browser gives before the first report.
  const steps = Math.abs(Math.round((value - source.at) / HAT_STEP));
  return value !== 0 && Math.abs(value) < 1.1 && (steps <= 1 || steps === 7);
}

/**
 * @param {Gamepad} gamepad
 * @returns {Gamepad}
 */
function withStandardLayout(gamepad) {
  const own = padLayouts[gamepad.id];
  if (gamepad.mapping === "standard" && !own) return gamepad;
  const layout = own ?? guessLayout(gamepad);
  const buttons = Array.from({ length: 17 }, (_, index) => {
    const pressed = isSourceHeld(gamepad, layout[index]);
    return { pressed, touched: pressed, value: +pressed };
  });
  // Only the first two axes are known to be a stick. Others may be triggers, which rest at one end.
  const axes = gamepad.mapping === "standard" ? gamepad.axes : [gamepad.axes[0] ?? 0, gamepad.axes[1] ?? 0, 0, 0];
  const { id, index, connected, timestamp, vibrationActuator } = gamepad;
  return { id, index, connected, timestamp, vibrationActuator, mapping: "standard", buttons, axes };
}

/**
 * What is held that was not at rest.
 * @param {Gamepad} gamepad
 * @param {{ buttons: boolean[], axes: number[] }} rest
 * @returns {PadSource | undefined}
 */
function movedSource({ buttons, axes }, rest) {
  const button = buttons.findIndex(({ pressed }, index) => pressed && !rest.buttons[index]);
  if (button >= 0) return { button };
  const axis = axes.findIndex((value, index) => {
    const distance = Math.abs(value - rest.axes[index]);
    return index === HAT_AXIS ? Math.abs(value) < 1.1 && distance > 0.1 : Math.abs(value) > 0.7 && distance > 0.5;
  });
  if (axis >= 0) return { axis, at: axis === HAT_AXIS ? axes[axis] : Math.sign(axes[axis]) };
}

/** Asks for each button in turn, of whichever gamepad answers first. Closing the dialog changes nothing. */
async function setUpGamepad() {
  const setup = dialog("pad-setup");
  /** @type {Map<number, { buttons: boolean[], axes: number[] }>} */
  const rests = new Map();
  /** @type {Gamepad | undefined} */
  let chosen;
  const findHeld = () => {
    for (const gamepad of rawGamepads().filter(({ index }) => index === (chosen?.index ?? index))) {
      // A browser reveals a gamepad with a button down, which is not how that rests.
      const rest = rests.get(gamepad.index) ?? { buttons: [], axes: [...gamepad.axes] };
      rests.set(gamepad.index, rest);
      const source = movedSource(gamepad, rest);
      if (source) return { gamepad, source };
    }
  };
  /** @param {boolean} isHeld */
  const until = async (isHeld) => {
    while (setup.open && !!findHeld() !== isHeld) await new Promise(requestAnimationFrame);
    return findHeld();
  };

  /** @type {PadLayout} */
  const layout = {};
  setup.showModal();
  for (const [name, index] of SETUP_STEPS) {
    await until(false);
    element("pad-setup-text").textContent = `On the gamepad, press ${name}.`;
    const held = await until(true);
    if (!held || !setup.open) return;
    chosen = held.gamepad;
    layout[index] = held.source;
  }
  await until(false);
  if (chosen) padLayouts[chosen.id] = layout;
  writeSetting(LAYOUTS_KEY, padLayouts);
  setup.close();
}
