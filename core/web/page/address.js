// The level code and the replay in the page's address.

const LINK_PARAMETERS = ["level", "replay"];

/**
 * @typedef {object} Link
 * @property {string} [level] a level's code
 * @property {string} [replay] a play, as `link.rs` writes it
 */

/**
 * What `#level=CODE&replay=TEXT` names. A `?` may stand for the `#`.
 * @returns {Link}
 */
function readAddress() {
  const parameters = [...new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`)];
  const [level, replay] = LINK_PARAMETERS.map((wanted) => {
    return parameters.find(([name]) => name.toLowerCase() === wanted)?.[1] || undefined;
  });
  // A link that is copied out of a sentence often takes a full stop or a bracket with it.
  return { level: level?.match(/^[\p{L}\p{N}\p{Pd}\p{Cf}\s\u2212]+/u)?.[0] ?? level, replay };
}

/**
 * This page's address, naming only this.
 * @param {Link} link
 */
function addressOf({ level, replay }) {
  const address = new URL(location.href);
  for (const name of [...address.searchParams.keys()]) {
    if (LINK_PARAMETERS.includes(name.toLowerCase())) address.searchParams.delete(name);
  }
  address.hash = [level && `level=${level}`, replay && `replay=${replay}`].filter(Boolean).join("&");
  return address.href;
}

/**
 * Makes the address name this level, or none, without adding to the history.
 * @param {string | undefined} level
 */
function showLevelInAddress(level) {
  try {
    history.replaceState(null, "", addressOf({ level }));
  } catch {
    // Some frames may not change their address, and nobody sees it there.
  }
}
