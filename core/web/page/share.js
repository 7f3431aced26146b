// The dialog that offers links to the level and to the player's play.

/** @param {wasm_bindgen.Game} game */
function openShareDialog(game) {
  const linked = game.linked_level();
  const level = linked ?? game.level();
  const offers = [
    level
      ? linkOffer(`Level ${level}`, "A friend plays this level.", addressOf({ level }))
      : linkOffer("This game", "A friend plays from the start.", addressOf({})),
  ];
  try {
    const link = addressOf({ level: linked ?? game.first_level(), replay: game.replay_for_link() });
    const contents = linked
      ? "It has what you pressed and typed in this level."
      : "It has all that you have pressed and typed since the game started, and your save as it was then.";
    offers.push(linkOffer("Your play", `A friend watches it, and can then try to beat it. ${contents}`, link));
  } catch (error) {
    offers.push(make("p", `Your play cannot be shared: ${reason(error)}.`));
  }
  if (location.protocol === "file:") {
    offers.push(
      make("p", "This page is a file on your computer. Put it on a site, and its links will work for others."),
    );
  }
  element("share-links").replaceChildren(...offers);
  dialog("share-dialog").showModal();
}

/**
 * @param {string} heading
 * @param {string} text
 * @param {string} url
 */
function linkOffer(heading, text, url) {
  const field = Object.assign(make("input"), { value: url, readOnly: true, ariaLabel: heading });
  const [copy, send] = [make("button", "Copy"), make("button", "Send")];
  field.onfocus = () => field.select();
  copy.onclick = () => {
    field.select();
    // Unlike `navigator.clipboard`, this works in another site's frame, and without HTTPS.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  };
  send.hidden = !navigator.canShare?.({ url });
  // It fails when the player thinks better of it.
  send.onclick = () => navigator.share({ title: document.title, url }).catch(() => {});
  return make("section", make("h2", heading), make("p", text), make("div", field, copy, send));
}
