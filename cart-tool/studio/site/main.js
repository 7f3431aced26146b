// Loads the studio and the maker's games, and passes on dropped files.

import { Browser, finished } from "./browser.js";
import init, { Site } from "./everett_studio.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const message = /** @type {HTMLElement} */ (document.querySelector("p"));

/** @param {string} name */
async function load(name) {
  const response = await fetch(`console-${name}`);
  if (!response.ok) throw new Error(`console-${name} is missing`);
  return response;
}

/** Two tabs would each write over the other's work, so a second one waits for the first to close. */
function becomeTheOnlyTab() {
  if (!navigator.locks) throw new Error("it must be served over HTTPS, or from localhost");
  const loading = message.textContent;
  return new Promise((resolve) => {
    // The lock is held for as long as this promise is pending, which is until the tab closes.
    const hold = () => new Promise(() => resolve((message.textContent = loading)));
    navigator.locks.request("everett-studio", { ifAvailable: true }, (lock) => {
      if (lock) return hold();
      message.textContent = "The studio is open in another tab. Close that one.";
      navigator.locks.request("everett-studio", hold);
    });
  });
}

async function start() {
  const [wasm, bindings, licences] = await Promise.all([
    load("everett_web_bg.wasm").then((response) => response.arrayBuffer()),
    load("everett_web.js").then((response) => response.text()),
    load("licences.txt").then((response) => response.text()),
    init({ module_or_path: "everett_studio_bg.wasm" }),
    becomeTheOnlyTab(),
  ]);
  const opening = indexedDB.open("everett-studio");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: ["game", "path"] });
  const database = await finished(opening);
  const site = new Site();
  for (const { game, path, bytes } of await finished(database.transaction("files").objectStore("files").getAll())) {
    site.restore(game, path, bytes);
  }

  /** @param {Iterable<File>} files */
  async function receive(files) {
    // Files that come together are given together, since a map says where its pictures belong.
    const chosen = [...files];
    const buffers = await Promise.all(chosen.map((file) => file.arrayBuffer().catch(() => undefined)));
    buffers.forEach((buffer, index) => site.receive(chosen[index].name, buffer && new Uint8Array(buffer)));
  }
  addEventListener("dragover", (event) => event.preventDefault(), true);
  addEventListener("drop", (event) => (event.preventDefault(), receive(event.dataTransfer?.files ?? [])), true);
  // The studio has its own use for these keys.
  addEventListener(
    "keydown",
    (event) => {
      const isCommand = (event.ctrlKey || event.metaKey) && !event.shiftKey && /^[dfghjpry/']$/.test(event.key);
      if (isCommand || /^F([1-9]|1[01])$/.test(event.key)) event.preventDefault();
    },
    true,
  );

  const browser = new Browser(database, receive, () => site.wake());
  await site.start(canvas, browser, new Uint8Array(wasm), bindings, licences);
  message.hidden = true;
  canvas.focus();
  // A panic ends the module. What it had saved is still on its way to the storage, which needs no help from it.
  addEventListener("error", ({ error }) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    canvas.remove();
    message.hidden = false;
    message.textContent =
      "The studio has stopped with an internal error. Reload the page to go on with your saved work.";
  });
}

start().catch((error) => (message.textContent = `The studio cannot start: ${error.message ?? error}`));
