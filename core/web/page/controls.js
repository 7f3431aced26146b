// Passes the events of the keyboard, the mouse and the touch pad to the session's controls.

/** These would scroll the page that has the game in a frame. */
const SCROLLING_KEYS = ["Space", "PageUp", "PageDown", "Home", "End"];

/** @param {wasm_bindgen.Controls} controls */
function listenToKeys(controls) {
  addEventListener("keydown", (event) => {
    const isForButton = event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(event.code);
    if (event.ctrlKey || event.altKey || event.metaKey || isForButton || isDialogOpen()) return;
    if (controls.press(event.code) || SCROLLING_KEYS.includes(event.code)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    // macOS reports no key that goes up while Command is down.
    if (event.key === "Meta") controls.release_all();
    controls.release(event.code);
  });
  addEventListener("blur", () => controls.release_all());
}

/**
 * @param {wasm_bindgen.Controls} controls
 * @param {boolean} hasMouse
 */
function listenToPointers(controls, hasMouse) {
  /**
   * The pointers that work the touch pad. All others are the mouse.
   * @type {Set<number>}
   */
  const thumbs = new Set();
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (thumbs.has(event.pointerId)) return moveThumb(controls, event);
    const [x, y] = placeIn(element("screen"), event);
    controls.point(event.pointerId, x * WIDTH, y * HEIGHT, event.buttons);
  };

  const stage = element("stage");
  stage.oncontextmenu = element("rewind").oncontextmenu = (event) => event.preventDefault();
  // Or the middle button scrolls, and a double tap zooms on iOS.
  stage.onmousedown = (event) => event.button !== 1;
  stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  stage.onpointerdown = (event) => {
    stage.setPointerCapture(event.pointerId);
    const isOnPad = event.target instanceof Element && event.target.closest("#touch-pad") !== null;
    if (isOnPad || !hasMouse) thumbs.add(event.pointerId);
    move(event);
  };
  stage.onpointermove = move;
  element("rewind").onpointerdown = (event) => {
    // This keeps the focus off the button, or Enter, which is Start, would go to it.
    event.preventDefault();
    element("rewind").setPointerCapture(event.pointerId);
    controls.hold_rewind(event.pointerId);
  };
  // Not on the stage, which hears nothing while a dialog is open.
  window.onpointerup = window.onpointercancel = (event) => {
    thumbs.delete(event.pointerId);
    controls.lift(event.pointerId);
    lightTouchPad(controls);
  };
}

/**
 * A thumb may slide from one button to the next.
 * @param {wasm_bindgen.Controls} controls
 * @param {PointerEvent} event
 */
function moveThumb(controls, event) {
  const name = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-button");
  const [x, y] = placeIn(element("cross"), event);
  if (name) controls.touch_button(event.pointerId, name);
  else controls.touch_cross(event.pointerId, 2 * x - 1, 2 * y - 1);
  lightTouchPad(controls);
}

/** @param {wasm_bindgen.Controls} controls */
function lightTouchPad(controls) {
  for (const button of document.querySelectorAll("[data-button]")) {
    button.classList.toggle("held", controls.is_held(button.getAttribute("data-button") ?? ""));
  }
  const isCrossHeld = ["up", "down", "left", "right"].some((name) => controls.is_held(name));
  element("cross").classList.toggle("held", isCrossHeld);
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
