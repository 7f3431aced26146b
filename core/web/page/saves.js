// The game's save in the browser's storage, which other tabs and other games share.

class Saves {
  /**
   * What was stored when this tab last read or wrote.
   * @type {string | null}
   */
  known = null;
  /** The game waits while this is set, so that no later save overtakes one that the player is being asked about. */
  isBusy = false;
  hasWarned = false;

  /** @param {string} key */
  constructor(key) {
    this.key = `everett-save-${key}`;
  }

  /** The start of save RAM. A save that cannot be read stays unknown, so it is not replaced without asking. */
  read() {
    try {
      const stored = localStorage.getItem(this.key);
      const bytes = fromBase64(stored ?? "");
      this.known = stored;
      return bytes;
    } catch {
      return new Uint8Array();
    }
  }

  /** @param {Uint8Array} bytes */
  async write(bytes) {
    const text = btoa(String.fromCharCode(...bytes));
    try {
      const stored = localStorage.getItem(this.key);
      this.isBusy = stored !== null && stored !== this.known && stored !== text;
      if (this.isBusy && !(await mayReplaceSave())) return location.reload();
      this.isBusy = false;
      localStorage.setItem(this.key, text);
      this.known = text;
    } catch (error) {
      if (!this.hasWarned) tell(`This browser will not keep your progress after you leave.\n\n${reason(error)}`);
      this.hasWarned = true;
    }
  }
}

/** The first choice, which a player who is still pressing Enter makes, leaves the stored save alone. */
async function mayReplaceSave() {
  const question = "This game has been saved in another tab since you opened this one.";
  return (await tell(question, ["Restart with that save", "Replace it with this one"])) === 1;
}
