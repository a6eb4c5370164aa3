// Guest accounts: keys that are made, kept and used in this browser, and never leave it.

import { randomBytes } from "./lib/random.js";
import { loadKeys } from "./lib/wasm.js";
import { PlayError } from "./play.js";
import { keysUnder, recall, remember } from "./storage.js";
import { parseAddress } from "./wasm/play.js";

/** @typedef {{version: 1, phrase: string, ss58: string, address: string, created: number, backed_up: boolean}} Guest */

/** Each guest has an entry of its own, so that making or restoring one can never replace another. */
export const GUEST_PREFIX = "chimera.guest.";

/** @returns {Guest[]} Oldest first. */
export function storedGuests() {
  const stored = keysUnder(GUEST_PREFIX).map(recall);
  return stored.filter((guest) => guest?.version === 1).sort((a, b) => a.created - b.created);
}

/** @param {string | undefined} address */
export function guestAt(address) {
  return storedGuests().find((guest) => guest.address === address);
}

export async function createGuest() {
  return keep((await loadKeys()).newPhrase(randomBytes(16)), false);
}

/** @param {string} words As the player typed them. */
export function restoreGuest(words) {
  return keep(words, true);
}

/** @param {Guest} guest */
export function noteBackup(guest) {
  save({ ...guest, backed_up: true });
}

/**
 * @param {string} address
 * @param {string} bytes In hex, as the signature is.
 */
export async function signAsGuest(address, bytes) {
  const guest = guestAt(address);
  if (!guest) throw new PlayError("no_account", "This browser no longer has that guest's key. Restore it.");
  return withKey(guest.phrase, (key) => key.sign(bytes));
}

/**
 * @param {string} words
 * @param {boolean} backed_up
 */
async function keep(words, backed_up) {
  const { phrase, ss58 } = await withKey(words, (key) => ({ phrase: key.phrase(), ss58: key.ss58() }));
  const address = parseAddress(ss58);
  save({ version: 1, phrase, ss58, address, created: guestAt(address)?.created ?? Date.now(), backed_up });
  // Asks the browser not to clear the site's storage when it runs short of room.
  void navigator.storage?.persist();
  return address;
}

/**
 * @template Result
 * @param {string} words
 * @param {(key: import("./wasm/keys.js").Key) => Result} use
 */
async function withKey(words, use) {
  const key = new (await loadKeys()).Key(words);
  try {
    return use(key);
  } finally {
    key.free();
  }
}

/** @param {Guest} guest */
function save(guest) {
  if (!remember(GUEST_PREFIX + guest.address, guest))
    throw new PlayError("no_storage", "This browser can't save the key. Allow this site to store data.");
}
