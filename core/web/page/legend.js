// Shows the player's keys beside the picture and in the help, where they can be changed.

class Legend {
  /** The table's rows and the legend's entries, as they are shown. */
  shown = "";
  storageKey = `everett-controls-${element("cart").dataset.saveKey}`;

  /** @param {wasm_bindgen.Controls} controls */
  constructor(controls) {
    this.controls = controls;
    controls.restore_choices(storedItem(this.storageKey) ?? "");
    element("reset-keys").onclick = () => controls.reset_bindings();
    dialog("manual").addEventListener("close", () => controls.rebind(0, undefined));
    this.learnLayout();
  }

  /** Only Chromium tells what is printed on the keys, and not in a frame. Others learn it as keys are pressed. */
  async learnLayout() {
    /** @type {{ keyboard?: { getLayoutMap(): Promise<Map<string, string>> } } & Navigator} */
    const { keyboard } = navigator;
    const layout = await keyboard?.getLayoutMap().catch(() => undefined);
    layout?.forEach((typed, code) => this.controls.learn_label(code, typed));
  }

  /** @param {boolean} mayCover whether it is shown even if there is no room for it outside the picture */
  update(mayCover) {
    element("legend").classList.toggle("may-cover", mayCover);
    const choices = this.controls.take_choices();
    if (choices !== undefined) storeItem(this.storageKey, choices);

    const [entries, rows] = [this.controls.legend(), dialog("manual").open ? this.controls.table() : []];
    const shown = [...entries, ...rows].join("\n");
    if (shown === this.shown) return;
    this.shown = shown;
    const pairs = entries.flatMap((button, index) => (index % 2 ? [] : [pictured("span", button, entries[index + 1])]));
    element("legend").replaceChildren(...pairs);
    rows.forEach((row, index) => this.showRow(index, row.split("\t")));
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
      row.append(pictured("td", button.startsWith("aim") ? "" : button, title));
      cells.forEach((_, column) => {
        const onclick = () => this.controls.rebind(index, column);
        row.insertCell().append(Object.assign(document.createElement("button"), { onclick }));
      });
    }
    row.querySelectorAll("button").forEach((button, column) => (button.textContent = cells[column] || "none"));
  }
}

/**
 * An element with a button's picture, or else its name, and then some text.
 * @param {string} tag
 * @param {string} button
 * @param {string} text
 */
function pictured(tag, button, text) {
  const [made, picture] = [document.createElement(tag), document.createElement("i")];
  picture.textContent = button;
  picture.innerHTML = wasm_bindgen.button_picture(button) ?? picture.innerHTML;
  made.append(picture, text);
  return made;
}
