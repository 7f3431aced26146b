// Has the game wait while the player is away, and ends a wait at any key or touch.

/** These may be on their way to the browser or the desktop. */
const NO_WAKING = /^(F\d|Alt|Control|Meta|Tab|Escape)/;

/** @param {wasm_bindgen.Game} game */
function waitWhileAway(game) {
  // A frame on a phone may never get the focus, so a touch counts as coming back too.
  game.set_away(!document.hasFocus());
  addEventListener("blur", () => game.set_away(true));
  addEventListener("focus", () => game.set_away(false));
  const comeBack = () => {
    // The click that only fetches the focus must not reach the game either.
    if (game.is_waiting()) game.wait_for_press();
    game.set_away(false);
    game.wake();
  };
  element("stage").addEventListener("pointerdown", () => {
    comeBack();
    focus();
  });
  addEventListener("keydown", ({ code, repeat, ctrlKey, altKey, metaKey }) => {
    if (!(repeat || ctrlKey || altKey || metaKey || NO_WAKING.test(code) || isDialogOpen())) comeBack();
  });
}

/**
 * What to tell a player whom the game is waiting for.
 * @param {string} purpose such as "play"
 */
function invitation(purpose) {
  if (isTouch()) return `Tap here to ${purpose}`;
  return document.hasFocus() ? `Press any key to ${purpose}` : `Click here to ${purpose}`;
}
