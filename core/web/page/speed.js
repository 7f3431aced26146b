// Finds out whether WebGL is slower than our software renderer, in a browser that does not say what drives it.

/** A trial lasts until it has had both. */
const TRIAL_MS = 1000;
const TRIAL_FRAMES = 3;
/** Below 40 frames a second, the software renderer gets a trial. */
const SLOW_FRAME_MS = 25;
/** It stays if its frames take less than this share of WebGL's time. */
const FASTER_SHARE = 0.8;

class SpeedTrial {
  /**
   * The times between refreshes that drew.
   * @type {number[]}
   */
  intervals = [];
  /** @type {number | undefined} */
  lastDraw;
  /**
   * WebGL's time for a frame, during the software renderer's trial.
   * @type {number | undefined}
   */
  webGlMs;
  /** Until when WebGL is left alone, having been found no slower. */
  restUntil = 0;
  prefersSoftware = false;

  /**
   * Takes each refresh of the display, and may change `prefersSoftware`.
   * @param {number} now
   * @param {boolean} draws
   */
  refresh(now, draws) {
    const isSettled = (this.prefersSoftware && this.webGlMs === undefined) || now < this.restUntil;
    if (this.lastDraw !== undefined && !isSettled) this.intervals.push(now - this.lastDraw);
    this.lastDraw = draws ? now : undefined;
    if (this.intervals.length < TRIAL_FRAMES || this.intervals.reduce((a, b) => a + b) < TRIAL_MS) return;

    // The median, as a hidden tab leaves one long interval.
    const ms = this.intervals.splice(0).sort((a, b) => a - b);
    const frameMs = ms[ms.length >> 1];
    if (this.webGlMs === undefined) {
      this.prefersSoftware = frameMs > SLOW_FRAME_MS;
      if (this.prefersSoftware) this.webGlMs = frameMs;
    } else {
      this.prefersSoftware = frameMs < FASTER_SHARE * this.webGlMs;
      this.webGlMs = undefined;
      this.restUntil = now + 60 * TRIAL_MS;
    }
  }
}
