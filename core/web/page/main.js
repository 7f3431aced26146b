// Unpacks the console and the cart, starts the game, and handles the page's own keys and buttons.

/** How long the page's buttons stay after the pointer has stopped. */
const IDLE_MS = 3000;

/**
 * Undoes `pack` in page.rs.
 * @param {string} text
 */
function fromBase85(text) {
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let group = 0; 5 * group < text.length; group++) {
    let word = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      // The last group is filled up with the highest digit.
      const code = at < text.length ? text.charCodeAt(at) : 125;
      word = 85 * word + code - (code > 60 ? 41 : 40);
    }
    words.setUint32(4 * group, word);
  }
  return new Uint8Array(words.buffer, 0, Math.floor((4 * text.length) / 5));
}

/**
 * The gzipped file in an element.
 * @param {string} id
 */
async function unpack(id) {
  const packed = new Blob([fromBase85(element(id).textContent)]).stream();
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/**
 * Starts as much of a link as can be played, and gives that part of it too.
 * @param {Uint8Array} cart
 * @param {Link} link
 * @returns {[wasm_bindgen.Game, Link]}
 */
function openGame(cart, { level, replay }) {
  const { saveKey = "", formerKeys = "" } = element("cart").dataset;
  try {
    if (replay) return [wasm_bindgen.Game.watch(cart, level, replay), { level, replay }];
    return [new wasm_bindgen.Game(cart, saveKey, formerKeys.split(" "), level), { level }];
  } catch (error) {
    if (!replay && !level) throw error;
    const [opened, why] = [openGame(cart, replay ? { level } : {}), `cannot be played: ${reason(error)}.`];
    if (!replay) tell(`The level "${level?.slice(0, 80)}" in this link ${why}`, ["Play from the start"]);
    else if (opened[1].level === level) tell(`The replay in this link ${why}`, ["Play it yourself"]);
    showLevelInAddress(opened[1].level);
    return opened;
  }
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen({ navigationUI: "hide" });
}

/**
 * Gives the function that does what a key of the page's own asks.
 * @param {Player} player
 */
function shortcuts(player) {
  const picker = /** @type {HTMLInputElement} */ (element("state-file"));
  picker.onchange = () => {
    for (const file of picker.files ?? []) player.openState(file);
    picker.value = "";
  };
  /** @type {Record<string, (() => unknown) | undefined>} */
  const commands = {
    Help: () => player.legend.openHelp(),
    Pause: () => player.game.toggle_pause(),
    Step: () => player.game.step(),
    SaveState: () => player.downloadState(),
    Backups: () => player.game.toggle_backups(),
    LoadState: () => {
      player.game.wait_for_press();
      picker.click();
    },
    "Alt+Enter": toggleFullscreen,
  };
  addEventListener("keydown", (event) => event.code === "Escape" && player.game.close_backups());
  return (/** @type {KeyboardEvent} */ event) => {
    const name = event.altKey ? `Alt+${event.code}` : wasm_bindgen.hotkey(event.code);
    const command = commands[name ?? ""];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || name === "Step") command();
  };
}

/** @param {Player} player */
function bindButtons({ display, game, legend, link, speaker }) {
  const showMute = () => (element("mute").textContent = speaker.isMuted ? "Unmute" : "Mute");
  const commands = {
    saves: () => game.toggle_backups(),
    share: () => openShareDialog(game),
    "close-share": () => dialog("share-dialog").close(),
    "watch-again": () => game.restart(),
    "beat-it": () => location.assign(addressOf({ level: link.level })),
    help: () => legend.openHelp(),
    "close-manual": () => dialog("manual").close(),
    fullscreen: toggleFullscreen,
    crt: () => display.toggleCrt(),
    "set-up-pad": setUpGamepad,
    "cancel-pad-setup": () => dialog("pad-setup").close(),
    mute: () => {
      speaker.toggleMute();
      showMute();
    },
  };
  for (const [id, command] of Object.entries(commands)) {
    element(id).onclick = () => {
      // Or Enter, which is Start, would press it again.
      element(id).blur();
      command();
    };
  }
  element("fullscreen").hidden = !document.fullscreenEnabled;
  showMute();
  bindCheckbox("keep-bar", keepsBar, keepBar);

  let timer = 0;
  const showButtons = () => {
    clearTimeout(timer);
    document.body.classList.remove("idle");
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
  };
  showButtons();
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && showButtons());
  addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Element && event.target.closest("#touch-pad"))) showButtons();
    if (event.pointerType === "touch") showTouchPad(true);
  });
}

async function start() {
  showTouchPad(matchMedia("(pointer: coarse)").matches);
  keepScreenPlaced();
  const [wasm, cart] = await Promise.all([unpack("wasm"), unpack("cart")]);
  await wasm_bindgen({ module_or_path: wasm });
  const player = new Player(...openGame(cart, readAddress()));

  bindButtons(player);
  waitWhileAway(player.game);
  for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(gesture, () => player.speaker.wake());
  }
  addEventListener("beforeunload", (event) => player.game.save_failure() && event.preventDefault());
  addEventListener("hashchange", () => location.reload());
  document.addEventListener("visibilitychange", () => player.gamepads.rumble([]));
  player.run();
  return player;
}

/** Gives the player, for use in the browser's console. */
const started = start().finally(() => (element("loading").hidden = true));
started.catch((error) => {
  tell(`The game cannot start. It needs a browser of 2023 or later, with WebAssembly.\n\n${reason(error)}`);
});
