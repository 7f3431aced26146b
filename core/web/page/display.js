// The picture: which renderer draws it, and where it lies in the window.

/** On a phone, a whole scale is given up if it would leave the picture smaller than this share of what fits. */
const LEAST_SHARE_ON_TOUCH = 0.85;

/** In CSS pixels. */
const LEGEND_HEIGHT = 26;

class Display {
  /**
   * There is none while the browser has no context to give.
   * @type {wasm_bindgen.WebGl | undefined}
   */
  webGl;
  software = new wasm_bindgen.Software();
  webGlCanvas = /** @type {HTMLCanvasElement} */ (element("webgl"));
  softwareCanvas = /** @type {HTMLCanvasElement} */ (element("software"));
  /** Whether the canvas must be drawn even though the game stands still. */
  isStale = true;

  constructor() {
    this.webGlCanvas.addEventListener("webglcontextlost", (event) => {
      // This asks for the context back.
      event.preventDefault();
      this.use(undefined);
    });
    this.webGlCanvas.addEventListener("webglcontextrestored", () => this.openWebGl());
    this.openWebGl();
  }

  openWebGl() {
    // A browser's own software WebGL is slower than our software renderer.
    /** @type {WebGLContextAttributes} */
    const options = { alpha: false, antialias: false, depth: false, failIfMajorPerformanceCaveat: true };
    const context = this.webGlCanvas.getContext("webgl2", options);
    try {
      this.use(context && !context.isContextLost() ? new wasm_bindgen.WebGl(context) : undefined);
    } catch (error) {
      console.warn(`Drawing in software: ${reason(error)}`);
      this.use(undefined);
    }
  }

  /** @param {wasm_bindgen.WebGl | undefined} webGl */
  use(webGl) {
    this.webGl?.free();
    this.webGl = webGl;
    this.webGlCanvas.hidden = !webGl;
    this.softwareCanvas.hidden = !!webGl;
    this.isStale = true;
  }

  /** @param {wasm_bindgen.Game} game */
  draw(game) {
    this.isStale = false;
    if (this.webGl) return this.webGl.draw(game);
    const pixels = /** @type {Uint8ClampedArray<ArrayBuffer>} */ (this.software.draw(game));
    this.softwareCanvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, WIDTH), 0, 0);
  }
}

/** Gives the picture the largest whole number of the device's own pixels to each of its pixels, and centres it. */
function placeScreen() {
  const stage = element("stage").getBoundingClientRect();
  const [width, height] = [stage.width, stage.height].map((side) => Math.round(side * devicePixelRatio));
  const hasTouchPad = document.body.classList.contains("touch");
  const fit = Math.min(width / WIDTH, height / HEIGHT);
  const isWhole = Math.floor(fit) > (hasTouchPad ? LEAST_SHARE_ON_TOUCH * fit : 0);
  const scale = isWhole ? Math.floor(fit) : fit;
  const shareAbove = hasTouchPad && height > width ? 0.2 : 0.5;
  const [spare, legend] = [height - scale * HEIGHT, Math.ceil(LEGEND_HEIGHT * devicePixelRatio)];
  const hasRoom = !hasTouchPad && spare >= legend;
  const place = {
    left: Math.floor((width - scale * WIDTH) / 2),
    top: Math.min(Math.floor(spare * shareAbove), hasRoom ? spare - legend : spare),
    width: scale * WIDTH,
    height: scale * HEIGHT,
  };
  for (const [name, pixels] of Object.entries(place)) {
    element("screen").style.setProperty(name, `${pixels / devicePixelRatio}px`);
  }
  element("legend").classList.toggle("has-room", hasRoom);
  element("legend").style.top = `${(place.top + place.height - (hasRoom ? 0 : legend)) / devicePixelRatio}px`;
}

/** Places the picture now, and whenever the window changes size or moves to a display of another density. */
function keepScreenPlaced() {
  placeScreen();
  addEventListener("resize", placeScreen);
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", keepScreenPlaced, { once: true });
}

/** @param {boolean} isShown */
function showTouchPad(isShown) {
  if (document.body.classList.contains("touch") === isShown) return;
  document.body.classList.toggle("touch", isShown);
  placeScreen();
}
