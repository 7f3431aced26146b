// A game joined to the page's devices.

const HINT = "Keys: arrows, X for A, Z for B, Enter for Start";
const HINT_TICKS = 300;

class Player {
  clock = new Clock();
  display = new Display();
  gamepads = new Gamepads();
  speaker = new Speaker();
  isPaused = false;
  /** How much longer the keys are shown. Any button ends that. */
  hintTicks = HINT_TICKS;
  /**
   * The level that the address names.
   * @type {string | undefined}
   */
  level;

  /**
   * @param {wasm_bindgen.Game} game
   * @param {Saves} saves
   */
  constructor(game, saves) {
    this.game = game;
    this.saves = saves;
    this.controls = new Controls(game.has_mouse());
    this.level = levelInAddress();
  }

  /** Plays at each of the display's refreshes. A hidden page gets none, so the game waits. */
  async run() {
    try {
      for (;;) this.refresh(await new Promise(requestAnimationFrame));
    } catch (error) {
      tell(`The game was stopped by a fault in Everett itself, not in the cart.\n\n${reason(error)}`);
      throw error;
    }
  }

  /** @param {number} now */
  refresh(now) {
    const due = this.clock.take(now);
    let played = 0;
    for (; played < due && !this.isWaiting(); played++) this.tick();
    if (played > 0 || this.display.isStale) this.display.draw(this.game);
    this.gamepads.rumble(this.isWaiting() ? [] : this.game.rumble());
    this.showStatus();
  }

  isWaiting() {
    return this.isPaused || this.saves.isBusy || isDialogOpen();
  }

  tick() {
    const { game, controls } = this;
    const buttons = controls.take();
    this.gamepads.read().forEach((held, pad) => {
      buttons[pad] |= held;
      if (!held) return;
      showTouchPad(false);
      this.speaker.wake();
    });
    this.hintTicks = buttons.some(Boolean) ? 0 : this.hintTicks - 1;
    const hadFailed = game.error() !== undefined;
    game.tick(buttons, controls.x, controls.y, buttons[MOUSE]);
    this.speaker.play(game.samples());

    const [printed, save, level] = [game.printed(), game.take_save(), game.level()];
    if (printed) console.log(printed.trimEnd());
    if (save) this.saves.write(save);
    if (level !== this.level) showLevelInAddress((this.level = level));
    const error = hadFailed ? undefined : game.error();
    if (error !== undefined) this.showError(error);
  }

  /** @param {string} report */
  async showError(report) {
    console.error(report);
    if ((await tell(`The game stopped with an error.\n\n${report}`, ["Close", "Restart"])) === 1) location.reload();
  }

  showStatus() {
    const [status, text] = [element("status"), this.statusText()];
    if (status.textContent !== text) Object.assign(status, { textContent: text, hidden: !text });
  }

  statusText() {
    if (this.isPaused) return "Paused: P goes on";
    if (document.body.classList.contains("touch")) return "";
    if (!document.hasFocus()) return "Click here to play";
    return this.hintTicks > 0 ? HINT : "";
  }

  downloadState() {
    const state = /** @type {Uint8Array<ArrayBuffer>} */ (this.game.save_state());
    const href = URL.createObjectURL(new Blob([state]));
    Object.assign(document.createElement("a"), { href, download: `${document.title}.state` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @param {File} file */
  async openState(file) {
    try {
      // What lies past a state's one size is no part of it, and a wrong file may be huge.
      this.game.load_state(new Uint8Array(await file.slice(0, this.game.state_size()).arrayBuffer()));
      this.display.isStale = true;
    } catch (error) {
      tell(`${file.name} was not loaded: ${reason(error)}.`);
    }
  }
}
