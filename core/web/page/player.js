// A game joined to the page's devices.

class Player {
  clock = new wasm_bindgen.Clock();
  display = new Display();
  speaker = new Speaker();
  /** Whether the game played in the last tick. */
  isPlaying = false;
  /** Whether it has played past its first picture. */
  hasBegun = false;
  /**
   * The level that the address names.
   * @type {string | undefined}
   */
  level;

  hasWarnedOfStorage = false;

  /**
   * @param {wasm_bindgen.Game} game
   * @param {Link} link what it was started from
   */
  constructor(game, link) {
    this.game = game;
    this.link = link;
    document.body.classList.toggle("watching", !!link.replay);
    // Whoever opens a link has had no time to find the keys.
    if (link.level || link.replay) game.wait_for_press();
    if (game.is_other_build) tell("This replay is from another version of the game, so it may not go as it went then.");
    this.promptView = new PromptView(game);
    this.controls = new wasm_bindgen.Controls(game);
    this.gamepads = new Gamepads(this.controls);
    this.keyboard = new Keyboard(this.controls, shortcuts(this));
    this.legend = new Legend(this.controls);
    listenToPointers(this.controls, game.has_mouse(), game.has_sticks());
    this.legend.update();
    this.level = link.level;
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
    for (let due = this.clock.take(now); due > 0 && !isDialogOpen(); due--) this.tick();
    this.display.refresh(this.game, now);
    this.gamepads.rumble(this.isPlaying && !isDialogOpen() ? this.game.rumble() : []);
    this.promptView.update();
    this.showStatus();
    if (dialog("manual").open) this.gamepads.read();
    this.keyboard.update();
    this.legend.update();
    const isAtResult = this.level !== undefined && this.game.level() === undefined;
    element("share").classList.toggle("offered", isAtResult);
    element("beat-it").classList.toggle("offered", this.game.has_watched_all());
  }

  tick() {
    const { game } = this;
    if (this.gamepads.read()) {
      showTouchPad(false);
      this.speaker.wake();
      if (game.is_waiting()) focus();
    }
    this.isPlaying = game.play(this.controls);
    if (game.take_redraw()) this.display.isStale = true;
    if (this.isPlaying) this.speaker.play(game);
    this.hasBegun ||= !game.is_waiting();

    const [printed, level, error] = [game.take_printed(), game.linked_level(), game.take_error()];
    if (printed) console.log(printed.trimEnd());
    if (!this.hasWarnedOfStorage && game.save_failure()) {
      this.hasWarnedOfStorage = true;
      tell(`This browser will not keep your progress after you leave.\n\n${game.save_failure()}`);
    }
    if (level !== this.level && !this.link.replay) showLevelInAddress((this.level = level));
    if (error !== undefined) this.showError(error);
  }

  /** @param {string} report */
  async showError(report) {
    console.error(report);
    // A damaged save has a question of its own.
    if (this.game.prompt().length > 0) return;
    if ((await tell(`The game stopped with an error.\n\n${report}`, ["Close", "Restart"])) === 1) this.game.restart();
  }

  showStatus() {
    const [status, text] = [element("status"), this.statusText()];
    if (status.textContent !== text) Object.assign(status, { textContent: text, hidden: !text });
    status.classList.toggle("waiting", this.game.is_waiting() && !this.game.status());
  }

  statusText() {
    const status = this.game.status();
    if (status) return status;
    if (this.game.is_waiting() && !this.game.has_watched_all()) {
      const level = this.game.linked_level();
      const heading = level && !this.hasBegun ? `Level ${level.replace(/(.{29}).+/, "$1…")}\n` : "";
      return heading + invitation(this.link.replay ? "watch the replay" : "play");
    }
    return this.game.save_failure() ? "Your save is not stored: the browser's storage is full or denied" : "";
  }

  downloadState() {
    try {
      const state = /** @type {Uint8Array<ArrayBuffer>} */ (this.game.save_state());
      const href = URL.createObjectURL(new Blob([state]));
      Object.assign(document.createElement("a"), { href, download: `${document.title}.state` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      tell(`The state was not saved: ${reason(error)}.`);
    }
  }

  /** @param {File} file */
  async openState(file) {
    try {
      wasm_bindgen.Game.check_state_size(file.size);
      this.game.load_state(new Uint8Array(await file.arrayBuffer()));
      this.game.wait_for_press();
      this.display.isStale = true;
    } catch (error) {
      tell(`${file.name} was not loaded: ${reason(error)}.`);
    }
  }
}
