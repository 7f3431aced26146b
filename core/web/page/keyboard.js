// Passes keys and text to the session's controls.
//
// Dead keys, input methods and a phone's keyboard work only in a text field. So while the game takes text, a field that
// cannot be seen has the focus, and the game is given whatever changes in it.

/** These would scroll the page that has the game in a frame. */
const SCROLLING_KEYS = ["Space", "PageUp", "PageDown", "Home", "End"];
/** The field always holds this, since a phone's keyboard may report a backspace only by deleting something. */
const FILLER = "  ";

class Keyboard {
  field = /** @type {HTMLTextAreaElement} */ (element("text"));
  /** The field's text as the game has been given it. */
  given = FILLER;
  isComposing = false;

  /**
   * @param {wasm_bindgen.Controls} controls
   * @param {(event: KeyboardEvent) => void} onShortcut takes a key that the game has no use for
   */
  constructor(controls, onShortcut) {
    this.controls = controls;
    this.onShortcut = onShortcut;
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", (event) => {
      // macOS reports no key that goes up while Command is down.
      if (event.key === "Meta") controls.release_all();
      controls.release(event.code);
    });
    addEventListener("blur", () => controls.release_all());
    addEventListener("paste", (event) => {
      event.preventDefault();
      if (!isDialogOpen()) controls.paste(event.clipboardData?.getData("text") ?? "");
    });
    this.field.addEventListener("input", () => this.giveChanges());
    this.field.addEventListener("compositionstart", () => (this.isComposing = true));
    this.field.addEventListener("compositionend", () => {
      this.isComposing = false;
      this.giveChanges();
    });
    // A phone shows its keyboard only in answer to a tap.
    element("keyboard").onmousedown = (event) => event.preventDefault();
    element("keyboard").onclick = () => (document.activeElement === this.field ? this.field.blur() : this.focus());
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const { code, key, ctrlKey, altKey, metaKey, repeat } = event;
    const isForButton = event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(code);
    if (!this.controls.is_rebinding() && (isForButton || isDialogOpen())) return;
    // While an input method is composing, keys such as Enter are for its own use.
    if (event.isComposing && !code.startsWith("Key")) return;
    if (code === "Enter" && altKey) return this.onShortcut(event);
    const isPhoneKey = isTouch() && document.activeElement === this.field;
    if (!isPhoneKey) showTouchPad(false);
    if (!isPhoneKey && !event.shiftKey && !altKey) this.controls.learn_label(code, key);

    const use = this.controls.key_down(code, ctrlKey, altKey, metaKey, repeat);
    if (use === "Shortcut") this.onShortcut(event);
    // Keys that type go on to the field. The others have names, such as "Tab", and must not act on it.
    const types = [...key].length === 1 || ["Dead", "Process", "Unidentified"].includes(key) || code === "";
    if (use === "Typing" && types) this.focus();
    else if (use === "Taken" || use === "Typing" || SCROLLING_KEYS.includes(code)) event.preventDefault();
  }

  giveChanges() {
    // A phone's keyboard composes every word, and a game cannot wait for its end.
    if (this.isComposing && !isTouch()) return;
    const [before, now] = [[...this.given], [...this.field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    before.slice(same).forEach(() => this.controls.tap("Backspace"));
    const lines = now.slice(same).join("").split("\n");
    lines.forEach((line, index) => {
      if (index > 0) this.controls.tap("Enter");
      this.controls.type_text(line);
    });
    if (!this.isComposing) this.field.value = FILLER;
    this.given = this.field.value;
  }

  focus() {
    if (document.activeElement === this.field) return;
    this.field.focus({ preventScroll: true });
    this.given = this.field.value = FILLER;
    this.field.setSelectionRange(FILLER.length, FILLER.length);
  }

  /** Follows what the game wants. It takes the focus from nothing else, and so never from the site around the page. */
  update() {
    const wantsText = this.controls.wants_text();
    if (element("keyboard").hidden !== !(wantsText && isTouch())) {
      element("keyboard").toggleAttribute("hidden");
      placeScreen();
    }
    if (!wantsText) this.field.blur();
    else if (!isTouch() && document.hasFocus() && document.activeElement === document.body) this.focus();
  }
}
