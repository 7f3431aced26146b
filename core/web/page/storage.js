// The browser's local storage, for `src/storage.rs`. A site that frames the page may deny it, and it is then empty.

/** @param {string} key */
function storedItem(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/**
 * Stores or removes an item, and gives the reason if it cannot.
 * @param {string} key
 * @param {string | undefined} value
 */
function storeItem(key, value) {
  try {
    return value === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, value);
  } catch (error) {
    return reason(error);
  }
}

/** @param {number} seconds since 1970 */
function formatTime(seconds) {
  return new Date(seconds * 1000).toLocaleString();
}
