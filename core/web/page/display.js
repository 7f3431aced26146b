// Chooses the renderer, and draws the picture with it.

const CRT_KEY = "everett-crt";

class Display {
  /**
   * There is none while the browser has no context to give.
   * @type {wasm_bindgen.WebGl | undefined}
   */
  webGl;
  software = new wasm_bindgen.Software();
  webGlCanvas = /** @type {HTMLCanvasElement} */ (element("webgl"));
  canvas = /** @type {HTMLCanvasElement} */ (element("picture"));
  /** Whether the canvas must be drawn even though the game stands still. */
  isStale = true;
  isCrt = readSetting(CRT_KEY) === true;
  /** `?renderer=webgl` or `?renderer=software` takes the choice from us. */
  forced = new URLSearchParams(location.search).get("renderer");
  trial = new SpeedTrial();

  constructor() {
    this.webGlCanvas.addEventListener("webglcontextlost", (event) => {
      // This asks for the context back.
      event.preventDefault();
      this.use(undefined);
    });
    this.webGlCanvas.addEventListener("webglcontextrestored", () => this.openWebGl());
    addEventListener("resize", () => (this.isStale = true));
    if (this.forced !== "software") this.openWebGl();
  }

  openWebGl() {
    // A browser's own software WebGL is slower than our software renderer, and not every browser owns up to it.
    const needsGpu = this.forced !== "webgl";
    /** @type {WebGLContextAttributes} */
    const options = { alpha: false, antialias: false, depth: false, failIfMajorPerformanceCaveat: needsGpu };
    const context = this.webGlCanvas.getContext("webgl2", options);
    try {
      const isUsable = context && !context.isContextLost() && !(needsGpu && isSoftwareWebGl(context));
      this.use(isUsable ? new wasm_bindgen.WebGl(context) : undefined);
    } catch (error) {
      console.warn(`Drawing in software: ${reason(error)}`);
      this.use(undefined);
    }
  }

  /** @param {wasm_bindgen.WebGl | undefined} webGl */
  use(webGl) {
    this.webGl?.free();
    this.webGl = webGl;
    this.isStale = true;
  }

  toggleCrt() {
    this.isCrt = !this.isCrt;
    this.isStale = true;
    writeSetting(CRT_KEY, this.isCrt);
  }

  /**
   * Draws the game, if its picture is stale.
   * @param {wasm_bindgen.Game} game
   * @param {number} now
   */
  refresh(game, now) {
    const mayChoose = !!this.webGl && !this.isCrt && this.forced !== "webgl";
    this.trial.refresh(now, mayChoose && this.isStale);
    if (!this.isStale) return;
    this.isStale = false;
    const webGl = this.isCrt || this.trial.prefersSoftware ? undefined : this.webGl;
    if (webGl) this.drawWithWebGl(game, webGl);
    else this.drawInSoftware(game);
  }

  /**
   * WebKit blurs a WebGL canvas as it scales one, whatever the style says. So the picture is shown as a copy.
   * @param {wasm_bindgen.Game} game
   * @param {wasm_bindgen.WebGl} webGl
   */
  drawWithWebGl(game, webGl) {
    webGl.draw(game);
    this.contextFor(this.webGlCanvas, false)?.drawImage(this.webGlCanvas, 0, 0);
  }

  /** @param {wasm_bindgen.Game} game */
  drawInSoftware(game) {
    const scale = this.isCrt ? (parseFloat(element("screen").style.width) * devicePixelRatio) / WIDTH : 1;
    const pixels = this.software.draw(game, this.isCrt ? Math.round(scale) : undefined);
    const image = new ImageData(/** @type {Uint8ClampedArray<ArrayBuffer>} */ (pixels), this.software.width);
    // At a scale that is not whole, sharp scan lines would be uneven.
    this.contextFor(image, Math.abs(scale - Math.round(scale)) > 0.01)?.putImageData(image, 0, 0);
  }

  /**
   * Makes the canvas that is shown ready for a picture.
   * @param {{ width: number, height: number }} picture
   * @param {boolean} isSmooth
   */
  contextFor({ width, height }, isSmooth) {
    if (this.canvas.width !== width) Object.assign(this.canvas, { width, height });
    this.canvas.classList.toggle("smooth", isSmooth);
    return this.canvas.getContext("2d", { alpha: false });
  }
}

/** @param {WebGL2RenderingContext} context */
function isSoftwareWebGl(context) {
  const name = context.getParameter(context.RENDERER);
  // Firefox has the driver's name there already, and warns of the extension.
  const unmasked = name.startsWith("WebKit") && context.getExtension("WEBGL_debug_renderer_info");
  return wasm_bindgen.WebGl.is_software(unmasked ? context.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : name);
}
