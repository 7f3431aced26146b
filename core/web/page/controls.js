// The keyboard, the mouse and the touch pad.

/** Each button's key on pads 1 and 2. Keys count by their place, so the pads keep their shape in every layout. */
const PAD_KEYS = Object.entries({
  up: ["ArrowUp", "KeyI"],
  down: ["ArrowDown", "KeyK"],
  left: ["ArrowLeft", "KeyJ"],
  right: ["ArrowRight", "KeyL"],
  a: ["KeyX", "KeyM"],
  b: ["KeyZ", "KeyN"],
  x: ["KeyS", "KeyH"],
  y: ["KeyA", "KeyG"],
  l: ["KeyQ", "KeyU"],
  r: ["KeyW", "KeyO"],
  start: ["Enter", "Digit0"],
  select: ["ShiftRight", "Digit9"],
});
/** These would scroll the page that has the game in a frame. */
const SCROLLING_KEYS = ["Space", "PageUp", "PageDown", "Home", "End"];
/** The mouse's place among the devices, after the pads. */
const MOUSE = PADS;
/** Left, right and middle, which have the same bits in a pointer event and in the console. */
const MOUSE_BUTTONS = 0b111;

class Controls {
  /**
   * The device and the buttons that each key or pointer holds.
   * @type {Map<string | number, [number, number]>}
   */
  held = new Map();
  /** Each device's buttons that went down since the last tick. They count for a tick even if they are up again. */
  tapped = new Uint16Array(MOUSE + 1);
  /** The mouse, in the console's pixels. */
  x = 0;
  y = 0;

  /** @param {boolean} hasMouse */
  constructor(hasMouse) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", (event) => {
      // macOS reports no key that goes up while Command is down.
      if (event.key === "Meta") this.held.clear();
      this.held.delete(event.code);
    });
    addEventListener("blur", () => this.held.clear());

    const stage = element("stage");
    stage.oncontextmenu = (event) => event.preventDefault();
    // Or the middle button scrolls, and a double tap zooms on iOS.
    stage.onmousedown = (event) => event.button !== 1;
    stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    stage.onpointerdown = (event) => {
      stage.setPointerCapture(event.pointerId);
      const isOnPad = event.target instanceof Element && event.target.closest("#touch-pad") !== null;
      this.held.set(event.pointerId, [isOnPad || !hasMouse ? 0 : MOUSE, 0]);
      this.point(event);
    };
    stage.onpointermove = (event) => this.point(event);
    // Not on the stage, which hears nothing while a dialog is open.
    window.onpointerup = window.onpointercancel = (event) => {
      this.held.delete(event.pointerId);
      this.lightTouchPad();
    };
  }

  /** The buttons of each pad and then of the mouse, for the next tick. */
  take() {
    const buttons = this.tapped.slice();
    this.tapped.fill(0);
    for (const [device, bits] of this.held.values()) buttons[device] |= bits;
    return buttons;
  }

  /**
   * @param {string | number} source
   * @param {number} device
   * @param {number} bits
   */
  hold(source, device, bits) {
    this.tapped[device] |= bits & ~(this.held.get(source)?.[1] ?? 0);
    this.held.set(source, [device, bits]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const isForButton = event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(event.code);
    if (event.ctrlKey || event.altKey || event.metaKey || isForButton || isDialogOpen()) return;
    if (SCROLLING_KEYS.includes(event.code)) event.preventDefault();
    for (const [name, keys] of PAD_KEYS) {
      if (!keys.includes(event.code)) continue;
      event.preventDefault();
      this.hold(event.code, keys.indexOf(event.code), bit(name));
    }
  }

  /** @param {PointerEvent} event */
  point(event) {
    const [device] = this.held.get(event.pointerId) ?? [MOUSE];
    if (device === MOUSE) {
      const [x, y] = placeIn(element("screen"), event);
      [this.x, this.y] = [Math.floor(x * WIDTH), Math.floor(y * HEIGHT)];
      this.hold(event.pointerId, MOUSE, event.buttons & MOUSE_BUTTONS);
    } else {
      this.hold(event.pointerId, 0, buttonsUnder(event));
      this.lightTouchPad();
    }
  }

  lightTouchPad() {
    const held = [...this.held.values()].reduce((all, [device, bits]) => (device === 0 ? all | bits : all), 0);
    for (const button of document.querySelectorAll("[data-button]")) {
      button.classList.toggle("held", (held & bit(button.getAttribute("data-button") ?? "")) !== 0);
    }
    element("cross").classList.toggle("held", (held & (directions(1, 1, 0) | directions(-1, -1, 0))) !== 0);
  }
}

/**
 * Where a pointer is, from 0, 0 at an element's top left to 1, 1 at its bottom right.
 * @param {Element} area
 * @param {PointerEvent} event
 */
function placeIn(area, event) {
  const { left, top, width, height } = area.getBoundingClientRect();
  return [(event.clientX - left) / width, (event.clientY - top) / height];
}

/**
 * The touch pad's buttons under a thumb, which may slide from one to the next and well off the cross's edge.
 * @param {PointerEvent} event
 */
function buttonsUnder(event) {
  const name = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-button");
  if (name) return bit(name);
  const [x, y] = placeIn(element("cross"), event).map((place) => 2 * place - 1);
  const reach = Math.max(Math.abs(x), Math.abs(y));
  return reach < 1.5 ? directions(x, y, Math.max(0.2, reach / 2)) : 0;
}
