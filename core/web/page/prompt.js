// Shows the session's question about saves. The session takes the pad's buttons for it, so it is no modal dialog, which
// would take the focus and let Enter or Escape answer.

class PromptView {
  /** The heading, the text and the choices that are shown. */
  shown = "";

  /** @param {wasm_bindgen.Game} game */
  constructor(game) {
    this.game = game;
    element("prompt").onpointerdown = () => game.click_prompt(undefined);
    // Or the focus would go to a button.
    element("prompt").onmousedown = (event) => !(event.target instanceof HTMLButtonElement);
  }

  update() {
    const parts = this.game.prompt();
    const [heading, text, ...choices] = parts;
    if (this.shown !== parts.join("\n")) {
      this.shown = parts.join("\n");
      element("prompt").hidden = parts.length === 0;
      element("prompt-heading").textContent = heading;
      element("prompt-text").textContent = text;
      const buttons = choices.map((textContent, index) => {
        const onclick = () => this.game.click_prompt(index);
        return Object.assign(document.createElement("button"), { textContent, onclick, tabIndex: -1 });
      });
      element("prompt-choices").replaceChildren(...buttons);
    }
    element("prompt").classList.toggle("ready", this.game.is_prompt_ready());
    [...element("prompt-choices").children].forEach((button, index) => {
      const [was, is] = [button.classList.contains("selected"), index === this.game.selected_choice()];
      if (button.classList.toggle("selected", is) && !was) button.scrollIntoView({ block: "nearest" });
    });
  }
}
