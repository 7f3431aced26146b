// Shares the window out between the picture, the bar under it and the touch pad, so that none covers another.

/** A whole scale is given up if it would leave the picture smaller than this share of what fits. */
const LEAST_SHARE = 0.85;
/** Whether the bar stays when the picture has to shrink for it. */
const BAR_KEY = "everett-bar";

// These are in CSS pixels. The cross, the four face buttons and a stick each take a square.
const LEAST_SQUARE = 96;
const MOST_SQUARE = 170;
const PAD_GAP = 8;
/** For L, R, Select and Start. */
const SMALL_BUTTONS_HEIGHT = 44;

/** @typedef {[left: number, top: number, width: number, height: number]} Box */

let keepsBar = readSetting(BAR_KEY) !== false;

function isTouch() {
  return document.body.classList.contains("touch");
}

/**
 * @param {string} id
 * @param {number[]} box the start of a `Box`
 */
function placeElement(id, box) {
  box.forEach((pixels, side) => element(id).style.setProperty(["left", "top", "width", "height"][side], `${pixels}px`));
}

/**
 * The device's own pixels for each of the picture's, if it fills an area as far as it can.
 * @param {number} width
 * @param {number} height
 */
function fittingScale(width, height) {
  return Math.min(Math.round(width * devicePixelRatio) / WIDTH, Math.round(height * devicePixelRatio) / HEIGHT);
}

/** @param {number} width */
function barHeight(width) {
  element("bar").style.width = `${width}px`;
  return element("bar").offsetHeight;
}

/**
 * Centres the picture in an area, or puts it higher if that makes room for the bar under it.
 * @param {Box} area
 * @param {number} scale
 * @param {number} bar its height, or 0 if it floats
 */
function placePicture([left, top, width, height], scale, bar) {
  const [across, down] = [WIDTH, HEIGHT].map((side) => (side * scale) / devicePixelRatio);
  const snap = (/** @type {number} */ pixels) => Math.floor(pixels * devicePixelRatio + 0.01) / devicePixelRatio;
  const y = snap(top + Math.max(0, Math.min((height - down) / 2, height - down - bar)));
  placeElement("screen", [snap(left + (width - across) / 2), y, across, down]);
  placeElement("bar", [left, bar ? y + down : top, width]);
}

/**
 * The same, with the picture as large as the bar lets it be.
 * @param {Box} area
 */
function fillWithPicture(area) {
  const bar = barHeight(area[2]);
  const fit = Math.max(0.1, fittingScale(area[2], area[3] - bar));
  placePicture(area, Math.floor(fit) > LEAST_SHARE * fit ? Math.floor(fit) : fit, bar);
}

/**
 * The picture has the largest whole scale that fits, unless that leaves no room for the bar.
 * @param {number} width
 * @param {number} height
 */
function placeForKeyboard(width, height) {
  const [bar, fit] = [barHeight(width), fittingScale(width, height)];
  const [whole, withBar] = [Math.floor(fit) || fit, fittingScale(width, height - bar)];
  if (withBar >= whole) return placePicture([0, 0, width, height], whole, bar);
  if (keepsBar && withBar >= 1) return fillWithPicture([0, 0, width, height]);
  element("bar").classList.add("floating");
  placePicture([0, 0, width, height], whole, 0);
}

/**
 * The pad's halves lie beside the picture or under it, whichever leaves the picture larger.
 * @param {number} width
 * @param {number} height
 */
function placeForTouch(width, height) {
  const pad = element("touch-pad");
  if (pad.hidden) return fillWithPicture([0, 0, width, height]);
  const squares = Math.max(1, pad.querySelectorAll("#squares > :not([hidden])").length);
  const side = Math.max(LEAST_SQUARE + PAD_GAP, Math.min(0.16 * width, MOST_SQUARE));
  const [leastBelow, mostBelow] = [LEAST_SQUARE, MOST_SQUARE].map((it) => it + SMALL_BUTTONS_HEIGHT + 3 * PAD_GAP);
  const [middle, bar] = [width - 2 * side, barHeight(width)];
  const isBeside = fittingScale(middle, height - barHeight(middle)) > fittingScale(width, height - bar - leastBelow);
  let square;
  if (isBeside) {
    fillWithPicture([side, 0, middle, height]);
    const left = Math.min(element("screen").offsetLeft, side + element("buttons").offsetLeft);
    placeElement("left-half", [0, 0, left, height - PAD_GAP]);
    placeElement("right-half", [width - left, 0, left, height - PAD_GAP]);
    square = Math.min(left, (height - SMALL_BUTTONS_HEIGHT - PAD_GAP) / squares);
  } else {
    const spare = height - bar - (width * HEIGHT) / WIDTH;
    const below = Math.max(leastBelow, Math.min(spare, mostBelow + 0.4 * (spare - mostBelow)));
    const [left, down] = [width / (1 + squares), Math.min(below - PAD_GAP, mostBelow)];
    fillWithPicture([0, 0, width, height - below]);
    placeElement("left-half", [0, height - below, left, down]);
    placeElement("right-half", [left, height - below, width - left, down]);
    square = Math.min(left, down - SMALL_BUTTONS_HEIGHT);
  }
  pad.classList.toggle("beside", isBeside);
  pad.style.setProperty("--size", `${Math.min(square - PAD_GAP, MOST_SQUARE)}px`);
}

/** Call it whenever the bar or the touch pad has changed. */
function placeScreen() {
  const { width, height } = element("stage").getBoundingClientRect();
  element("bar").classList.remove("floating");
  if (isTouch()) placeForTouch(width, height);
  else placeForKeyboard(width, height);
}

/** Places the picture now, and whenever the window changes size or moves to a display of another density. */
function keepScreenPlaced() {
  placeScreen();
  addEventListener("resize", placeScreen);
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", keepScreenPlaced, { once: true });
}

/** @param {boolean} isKept */
function keepBar(isKept) {
  writeSetting(BAR_KEY, (keepsBar = isKept));
  placeScreen();
}

/** @param {boolean} isShown */
function showTouchPad(isShown) {
  if (isTouch() === isShown) return;
  document.body.classList.toggle("touch", isShown);
  placeScreen();
}
