// JSON in `localStorage`, and drafts in `sessionStorage`. A browser may refuse to read or write either.

const DRAFT_PREFIX = "chimera.draft.";

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Whether the value can now be read back.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    return localStorage.getItem(key) === text;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage that can't be opened holds nothing to forget.
  }
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @type {Map<string, string>} For a browser that refuses `sessionStorage`. */
const unsaved = new Map();

/**
 * What the player is in the middle of. It outlasts a reload, but is this tab's alone.
 * @param {string} name
 */
export function recallDraft(name) {
  try {
    return unsaved.get(name) ?? sessionStorage.getItem(DRAFT_PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function rememberDraft(name, text) {
  try {
    sessionStorage.setItem(DRAFT_PREFIX + name, text);
  } catch {
    unsaved.set(name, text);
  }
}
