// An opener's deck and salt, which stay in this browser until the duel is accepted.

import { commitment, newSalt } from "./commitment.js";
import { PlayError, config, request } from "./play.js";
import { forget, keysUnder } from "./storage.js";
import { signedIn } from "./wallet.js";

/**
 * @import { SetName } from "./lib/types.js"
 * @import { Action } from "./play.js"
 * @import { Account } from "./wallet.js"
 * @typedef {(action: Action, account: Account) => Promise<void>} Send If it throws, nothing was sent or will be.
 * @typedef {{version: 1, contract: string, opener: string, set: string, deck: string, salt: string, duel: number | null}} Secret
 * @typedef {{id: number, status: string, commitment: string}} Duel
 */

/** One key for each secret, so that two tabs can't overwrite each other's. */
const KEY_PREFIX = "chimera.secret.";

/**
 * @param {{set: SetName, deck: string, stake: string, lifetime: number, opponent?: string | null, tier_cap?: string | null}} offer
 * @param {Send} send
 */
export async function openDuel({ set, deck, stake, lifetime, opponent, tier_cap }, send) {
  const opener = signedIn();
  const { contract } = await config();
  /** @type {Secret} */
  const secret = { version: 1, contract, opener: opener.address, set, deck, salt: newSalt(), duel: null };
  const sealed = await commitment(secret);
  if (!save(sealed, secret)) {
    throw new PlayError("no_storage", "This browser can't save the duel's secret, so nothing was sent.");
  }
  // Asks the browser not to evict the secret when space is short. It may say no.
  navigator.storage?.persist?.().catch(() => {});

  try {
    await send({ type: "open_duel", set, commitment: sealed, stake, lifetime, opponent, tier_cap }, opener);
  } catch (error) {
    // Only here is a secret ever deleted. Once its transaction is saved it stays, whatever is heard of that.
    forget(KEY_PREFIX + sealed);
    throw error;
  }
}

/** @param {string} sealed A commitment, which need not be on the chain yet. */
export function sealedDeck(sealed) {
  return load(KEY_PREFIX + sealed)?.deck ?? null;
}

/**
 * @param {Pick<Duel, "id" | "commitment">} duel
 * @returns {Promise<Secret | null>}
 */
export async function secretFor(duel) {
  const secret = load(KEY_PREFIX + duel.commitment);
  if (!secret || secret.duel === duel.id) return secret;
  const numbered = { ...secret, duel: duel.id };
  save(duel.commitment, numbered);
  return numbered;
}

/** @param {Duel} duel */
export async function canReveal(duel) {
  return duel.status === "accepted" && (await secretFor(duel)) !== null;
}

/**
 * @param {number} id
 * @param {Send} send
 */
export async function revealDuel(id, send) {
  // The indexer follows finalized blocks only, so an acceptance that it shows can't be undone.
  const duel = await request(`/v1/duels/${id}`);
  if (duel.status !== "accepted") {
    throw new PlayError(
      "not_accepted",
      `Only an accepted duel can be revealed, and this one is ${duel.status}.`,
    );
  }
  const secret = await secretFor(duel);
  if (!secret) {
    throw new PlayError("no_secret", "This browser does not have the duel's secret. Import it first.");
  }
  return send({ type: "reveal_duel", duel: duel.id, deck: secret.deck, salt: secret.salt }, signedIn());
}

/** @returns {Promise<Secret[]>} */
export async function savedSecrets() {
  const { contract } = await config();
  return keysUnder(KEY_PREFIX)
    .flatMap((key) => load(key) ?? [])
    .filter((secret) => secret.contract === contract);
}

/** @param {Secret} secret */
export function exportSecret(secret) {
  return `${JSON.stringify(secret)}\n`;
}

/** @param {Secret} secret */
export function downloadSecret(secret) {
  const link = document.createElement("a");
  link.href = `data:application/json,${encodeURIComponent(exportSecret(secret))}`;
  link.download = `chimera-duel-${secret.duel ?? "unnumbered"}.json`;
  link.click();
}

/** @param {string} text */
export async function importSecret(text) {
  const secret = parse(text);
  if (!secret) {
    throw new PlayError("bad_secret", "That is not a duel's secret. Choose the file that was exported.");
  }
  if (secret.contract !== (await config()).contract) {
    throw new PlayError("bad_secret", `That secret is for another deployment, at ${secret.contract}.`);
  }
  if (!save(await commitment(secret), secret)) {
    throw new PlayError("no_storage", "This browser can't save the secret. Allow this site to store data.");
  }
  return secret;
}

/**
 * @param {string} text
 * @returns {Secret | null}
 */
function parse(text) {
  try {
    const { version, contract, opener, set, deck, salt, duel = null } = JSON.parse(text.trim());
    const valid =
      version === 1 &&
      [contract, opener].every((address) => /^0x[0-9a-f]{40}$/.test(address)) &&
      /^0x[0-9a-f]{64}$/.test(salt) &&
      [set, deck].every((field) => typeof field === "string") &&
      (duel === null || Number.isInteger(duel));
    return valid ? { version, contract, opener, set, deck, salt, duel } : null;
  } catch {
    return null;
  }
}

/** @param {string} key */
function load(key) {
  try {
    return parse(localStorage.getItem(key) ?? "");
  } catch {
    return null;
  }
}

/**
 * Whether the secret can now be read back.
 * @param {string} sealed its commitment
 * @param {Secret} secret
 */
function save(sealed, secret) {
  try {
    localStorage.setItem(KEY_PREFIX + sealed, exportSecret(secret));
  } catch {
    return false;
  }
  return load(KEY_PREFIX + sealed) !== null;
}
