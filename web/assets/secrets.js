// An opener's deck and salt, which stay in this browser until the duel is accepted.

import { get } from "./lib/api.js";
import { download, readText } from "./lib/files.js";
import { randomBytes } from "./lib/random.js";
import { PlayError, config } from "./play.js";
import { forget, keysUnder, recall, remember } from "./storage.js";
import { signedIn } from "./wallet.js";
import { commitment, importSecret, newSecret, parseSecret } from "./wasm/play.js";

/**
 * @import { Duel, SetName, Tier } from "./lib/types.js"
 * @import { Action } from "./play.js"
 * @import { Account } from "./wallet.js"
 * @import { Secret } from "./wasm/play.js"
 * @typedef {(action: Action, account: Account) => Promise<void>} Send If it throws, nothing was sent or will be.
 */

/** One key for each secret, so that two tabs can't overwrite each other's. */
const KEY_PREFIX = "chimera.secret.";
/** Far more than a secret takes. A video that was chosen by mistake is not read whole. */
const MOST_BYTES = 64 * 1024;

/**
 * @param {string} deck
 * @param {{set: SetName, stake: string, lifetime: number, opponent: string | null, tier_cap: Tier | null}} terms
 * @param {Send} send
 */
export async function openDuel(deck, terms, send) {
  const opener = signedIn();
  const secret = newSecret((await config()).contract, opener.address, terms.set, deck, randomBytes());
  const sealed = commitment(secret);
  if (!remember(KEY_PREFIX + sealed, secret)) {
    throw new PlayError("no_storage", "This browser can't save the duel's secret, so nothing was sent.");
  }
  // Asks the browser not to evict the secret when space is short. It may say no.
  navigator.storage?.persist?.().catch(() => {});

  try {
    await send({ type: "open_duel", commitment: sealed, ...terms }, opener);
  } catch (error) {
    // Only here is a secret ever deleted. Once its transaction is saved it stays, whatever is heard of that.
    forget(KEY_PREFIX + sealed);
    throw error;
  }
}

/** @param {string} sealed A commitment, which need not be on the chain yet. */
export function storedSecret(sealed) {
  try {
    return parseSecret(JSON.stringify(recall(KEY_PREFIX + sealed)));
  } catch {
    return null;
  }
}

/** Every secret in this browser, of any account. Their duels may be long over. */
export function storedSecrets() {
  return keysUnder(KEY_PREFIX).flatMap((key) => storedSecret(key.slice(KEY_PREFIX.length)) ?? []);
}

/** Each secret as it is stored, unchecked, for a browser that can't run the wasm. */
export function rawSecrets() {
  return keysUnder(KEY_PREFIX).map((key) => ({
    commitment: key.slice(KEY_PREFIX.length),
    secret: recall(key),
  }));
}

/**
 * @param {Pick<Duel, "id" | "commitment">} duel
 * @returns {Secret | null}
 */
export function secretFor(duel) {
  const secret = storedSecret(duel.commitment);
  return secret && { ...secret, duel: duel.id };
}

/**
 * @param {number} id
 * @param {Send} send
 */
export async function revealDuel(id, send) {
  // The indexer follows finalized blocks only, so an acceptance that it shows can't be undone.
  const duel = await get(`duels/${id}`);
  if (duel.status !== "accepted") {
    throw new PlayError(
      "not_accepted",
      `Only an accepted duel can be revealed, and this one is ${duel.status}.`,
    );
  }
  const secret = secretFor(duel);
  if (!secret) {
    throw new PlayError("no_secret", "This browser does not have the duel's secret. Import it first.");
  }
  return send({ type: "reveal_duel", duel: duel.id, deck: secret.deck, salt: secret.salt }, signedIn());
}

/**
 * @param {Secret} secret
 * @param {string | number | null} name
 */
export function downloadSecret(secret, name = secret.duel) {
  download(`chimera-duel-${name}.json`, `${JSON.stringify(secret)}\n`, "application/json");
}

/**
 * Saves an exported secret, and refuses any that would not reveal `duel`.
 * @param {Blob} file
 * @param {Pick<Duel, "id" | "commitment">} duel
 */
export async function adoptSecret(file, duel) {
  const text = await readText(file.slice(0, MOST_BYTES));
  const secret = importSecret(text, (await config()).contract, duel.id, duel.commitment);
  if (!remember(KEY_PREFIX + duel.commitment, secret)) {
    throw new PlayError("no_storage", "This browser can't save the secret. Allow this site to store data.");
  }
}
