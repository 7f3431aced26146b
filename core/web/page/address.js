// The level code in the page's address.

/** The level that `#level=CODE` or `?level=CODE` names. */
function levelInAddress() {
  const parameters = new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
  return [...parameters].find(([name]) => name.toLowerCase() === "level")?.[1] || undefined;
}

/**
 * Makes the address name this level, or none, without adding to the history.
 * @param {string | undefined} code
 */
function showLevelInAddress(code) {
  const address = new URL(location.href);
  for (const name of [...address.searchParams.keys()]) {
    if (name.toLowerCase() === "level") address.searchParams.delete(name);
  }
  address.hash = code ? `level=${code}` : "";
  try {
    history.replaceState(null, "", address);
  } catch {
    // Some frames may not change their address, and nobody sees it there.
  }
}
