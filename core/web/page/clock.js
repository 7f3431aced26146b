// Sixty ticks a second, whatever the display's rate.

const TICK_MS = 1000 / 60;
/** The most ticks in one refresh. Past that the game slows down, rather than leaping ahead. */
const MAX_TICKS = 4;

class Clock {
  last = -Infinity;
  /** Ticks that are due and not yet taken; below 0 if one was taken early. */
  owed = 0;

  /**
   * How many ticks to play for the refresh at this time.
   * @param {number} now in milliseconds
   */
  take(now) {
    const elapsed = (now - this.last) / TICK_MS;
    this.last = now;
    this.owed = Math.min(this.owed + elapsed, MAX_TICKS);
    // On a 60 Hz display, jitter in the timestamps must not turn 1, 1, 1, 1 into 0, 2, 0, 2.
    const keepsStep = Math.abs(elapsed - 1) < 0.2 && Math.abs(this.owed - 1) < 0.9;
    const ticks = keepsStep ? 1 : Math.max(0, Math.floor(this.owed + 0.25));
    this.owed -= ticks;
    return ticks;
  }
}
