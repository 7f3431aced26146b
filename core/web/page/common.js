// What the other scripts share.

const WIDTH = 448;
const HEIGHT = 252;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/**
 * A new element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/** @param {unknown} error */
function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * One of the player's choices, or nothing if storage is denied or has none.
 * @param {string} key
 */
function readSetting(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function writeSetting(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}

/**
 * @param {string} id
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
function bindCheckbox(id, checked, onChange) {
  const box = /** @type {HTMLInputElement} */ (element(id));
  Object.assign(box, { checked, onchange: () => onChange(box.checked) });
}

/** Messages wait their turn. */
let lastMessage = Promise.resolve(0);

/**
 * Shows a message, as text, while the game waits.
 * @param {string} text
 * @param {string[]} choices
 * @returns {Promise<number>} the index of the one that is chosen; Escape chooses the first
 */
function tell(text, choices = ["OK"]) {
  lastMessage = lastMessage.then(async () => {
    const notice = dialog("notice");
    // A form would be shorter, but a sandboxed frame may not submit one.
    const buttons = choices.map((textContent, index) => {
      return Object.assign(document.createElement("button"), { textContent, onclick: () => notice.close(`${index}`) });
    });
    element("notice-text").textContent = text;
    element("notice-choices").replaceChildren(...buttons);
    notice.returnValue = "0";
    notice.showModal();
    await new Promise((resolve) => notice.addEventListener("close", resolve, { once: true }));
    return Number(notice.returnValue);
  });
  return lastMessage;
}
