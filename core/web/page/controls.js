// Passes the events of the mouse and the touch pad to the session's controls.

/** What a notch of a wheel scrolls in each `deltaMode`: pixels, lines or pages. */
const NOTCH = [110, 3, 1];

/**
 * @param {wasm_bindgen.Controls} controls
 * @param {boolean} hasMouse
 * @param {boolean} hasSticks
 */
function listenToPointers(controls, hasMouse, hasSticks) {
  element("touch-pad").classList.toggle("sticks", hasSticks);
  /**
   * The pointers that work the touch pad, each with the stick that it has taken hold of. All others are the mouse.
   * @type {Map<number, Element | null>}
   */
  const thumbs = new Map();
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (thumbs.has(event.pointerId)) return moveThumb(controls, event, thumbs.get(event.pointerId));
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
    const target = /** @type {Element} */ (event.target);
    if (target.closest("#touch-pad") || !hasMouse) thumbs.set(event.pointerId, target.closest(".sticks .stick"));
    move(event);
  };
  stage.onpointermove = move;
  /** @param {WheelEvent} event */
  const scroll = (event) => {
    // With Ctrl it zooms the page.
    if (event.ctrlKey) return;
    event.preventDefault();
    // Browsers differ on the length of a notch, so anything near one is one. A touchpad's steps are far smaller.
    const notches = -event.deltaY / NOTCH[event.deltaMode];
    controls.scroll(
      Math.abs(notches) < 0.4 ? notches : Math.sign(notches) * Math.max(1, Math.round(Math.abs(notches))),
    );
  };
  if (hasMouse) stage.addEventListener("wheel", scroll, { passive: false });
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
 * A thumb may slide from one button to the next, and keeps hold of a stick wherever it goes.
 * @param {wasm_bindgen.Controls} controls
 * @param {PointerEvent} event
 * @param {Element | null | undefined} stick
 */
function moveThumb(controls, event, stick) {
  const button = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-button]");
  const name = button?.getAttribute("data-button");
  const [x, y] = placeIn(stick ?? element("cross"), event);
  if (stick) controls.touch_stick(event.pointerId, stick.id === "aim", 2 * x - 1, 2 * y - 1);
  else if (name) controls.touch_button(event.pointerId, name);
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
  controls.sticks().forEach((reach, axis) => {
    element(axis < 2 ? "cross" : "aim").style.setProperty(axis % 2 ? "--y" : "--x", `${reach}`);
  });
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
