// Shows the buttons that the game uses: with the player's keys under the picture, on the touch pad, and in the help.

class Legend {
  /** The table's rows and the legend's entries, as they are shown. */
  shown = "";
  storageKey = `everett-controls-${element("cart").dataset.saveKey}`;
  /** Whether the touch pad has even the buttons that the game does not seem to use. */
  showsAll = readSetting(`${this.storageKey}-all`) === true;

  /** @param {wasm_bindgen.Controls} controls */
  constructor(controls) {
    this.controls = controls;
    controls.restore_choices(storedItem(this.storageKey) ?? "");
    element("reset-keys").onclick = () => controls.reset_bindings();
    dialog("manual").addEventListener("close", () => controls.rebind(0, undefined));
    bindCheckbox("all-buttons", this.showsAll, (isOn) =>
      writeSetting(`${this.storageKey}-all`, (this.showsAll = isOn)),
    );
    for (const button of document.querySelectorAll("#face [data-button]")) {
      button.replaceChildren(picture(button.getAttribute("data-button") ?? ""));
    }
    this.learnLayout();
  }

  /** Only Chromium tells what is printed on the keys, and not in a frame. Others learn it as keys are pressed. */
  async learnLayout() {
    /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } } & Navigator} */
    const { keyboard } = navigator;
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    layout?.forEach((typed, code) => this.controls.learn_label(code, typed));
  }

  openHelp() {
    dialog("manual").showModal();
    // Or its table would be empty until the next refresh.
    this.update();
  }

  update() {
    const choices = this.controls.take_choices();
    if (choices !== undefined) storeItem(this.storageKey, choices);

    const [first, second] = [false, true].map((isSecond) => this.controls.legend(isSecond));
    const [used, rows] = [this.controls.in_use(), dialog("manual").open ? this.controls.table() : []];
    const shown = [first, second, used, rows, this.showsAll].join("\n");
    if (shown === this.shown) return;
    this.shown = shown;
    const players = second.length > 0 ? [keysOf(first, "Player 1"), keysOf(second, "Player 2")] : [keysOf(first)];
    element("legend").replaceChildren(...players);
    rows.forEach((row, index) => this.showRow(index, row.split("\t")));
    this.showOnTouchPad(used);
    placeScreen();
  }

  /** @param {string[]} used */
  showOnTouchPad(used) {
    const isShown = (/** @type {string} */ name) => used.includes(name) || this.showsAll;
    for (const button of document.querySelectorAll("[data-button]")) {
      button.toggleAttribute("hidden", !isShown(button.getAttribute("data-button") ?? ""));
    }
    element("cross").hidden = !isShown("dpad");
    element("aim").hidden = !isShown("aim") || !element("touch-pad").classList.contains("sticks");
    element("face").hidden = !["a", "b", "x", "y"].some(isShown);
    element("face").className = isShown("y") ? "" : isShown("x") ? "three" : "two";
    element("touch-pad").hidden = document.body.classList.contains("watching") || !(used.length > 0 || this.showsAll);
  }

  /**
   * Its buttons are made once, so that they keep the focus.
   * @param {number} index
   * @param {string[]} parts
   */
  showRow(index, [button, title, ...cells]) {
    const table = /** @type {HTMLTableElement} */ (element("bindings"));
    const row = table.rows[index + 1] ?? table.insertRow();
    if (row.cells.length === 0) {
      row.append(make("td", picture(button.startsWith("aim") ? "" : button), title));
      cells.forEach((_, column) => {
        const onclick = () => this.controls.rebind(index, column);
        row.insertCell().append(Object.assign(document.createElement("button"), { onclick }));
      });
    }
    row.querySelectorAll("button").forEach((button, column) => (button.textContent = cells[column] || "none"));
  }
}

/**
 * One player's part of the legend.
 * @param {string[]} entries a button's name, and then its keys, for each
 * @param {string} [player]
 */
function keysOf(entries, player) {
  const pairs = entries.flatMap((button, at) => (at % 2 ? [] : [make("span", picture(button), entries[at + 1])]));
  return make("div", ...(player ? [make("b", player)] : []), ...pairs);
}

/**
 * A button's picture, or else its name.
 * @param {string} button
 */
function picture(button) {
  const made = make("i", button);
  made.innerHTML = wasm_bindgen.button_picture(button) ?? made.innerHTML;
  return made;
}
