// Guest accounts: keys that are made, kept and used in this browser, and never leave it.

import { randomBytes } from "./lib/random.js";
import { loadKeys } from "./lib/wasm.js";
import { PlayError } from "./play.js";
import { shownPrices } from "./shown-prices.js";
import { keysUnder, recall, remember } from "./storage.js";
import { isTestChain, parseAddress } from "./wasm/play.js";

/**
 * @import { Schemas } from "./lib/types.js"
 * @typedef {Pick<Schemas["Config"], "genesis_hash" | "contract" | "version">} Game
 * @typedef {object} Guest
 * @property {1} version
 * @property {string} phrase
 * @property {string} ss58
 * @property {string} address
 * @property {number} created
 * @property {boolean} backed_up
 * @property {Game} [game] The only one that it signs for. An earlier release stored none.
 */

/** Each guest has an entry of its own, so that making or restoring one can never replace another. */
export const GUEST_PREFIX = "chimera.guest.";

/** @type {Game | undefined} This site's game, unless its chain's tokens may have value. */
let testGame;

/**
 * Call it once at start. It ties to this game any guest that has none yet.
 * @param {Game} game
 */
export function admitGuests({ genesis_hash, contract, version }) {
  if (!isTestChain(genesis_hash)) return;
  testGame = { genesis_hash, contract, version };
  for (const guest of storedGuests().filter(({ game }) => !game)) {
    remember(GUEST_PREFIX + guest.address, { ...guest, game: testGame });
  }
}

export function offersGuests() {
  return testGame !== undefined;
}

/** @param {Guest} guest */
export function playsHere({ game = testGame }) {
  return (
    offersGuests() && game?.genesis_hash === testGame?.genesis_hash && game?.contract === testGame?.contract
  );
}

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

/**
 * This is also how a player brings a guest to another game.
 * @param {string} words As the player typed them.
 */
export function restoreGuest(words) {
  return keep(words, true);
}

/** @param {Guest} guest */
export function noteBackup(guest) {
  save({ ...guest, backed_up: true });
}

/**
 * Signs what the server prepared only if it is `action`, in the guest's game, at the price shown.
 * @param {string} address
 * @param {import("./play.js").Action} action
 * @param {Schemas["ToSign"]} prepared
 */
export async function signAsGuest(address, action, { payload, chain }) {
  const guest = guestAt(address);
  if (!guest) throw new PlayError("no_account", "This browser no longer has that guest's key. Restore it.");
  const order = JSON.stringify({ game: guest.game ?? testGame, action, prices: shownPrices(action) });
  const customExtensions = Object.keys(chain.userExtensions).length;
  return withKey(guest.phrase, (key) => key.sign(order, JSON.stringify(payload), customExtensions));
}

/**
 * @param {string} words
 * @param {boolean} backed_up
 */
async function keep(words, backed_up) {
  const { phrase, ss58 } = await withKey(words, (key) => ({ phrase: key.phrase(), ss58: key.ss58() }));
  const address = parseAddress(ss58);
  const created = guestAt(address)?.created ?? Date.now();
  save({ version: 1, phrase, ss58, address, created, backed_up, game: testGame });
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
