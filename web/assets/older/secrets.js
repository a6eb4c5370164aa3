// The deck and salt with which an earlier release sealed a duel. Without them, its opener forfeits.

import { readText } from "../lib/files.js";
import { PlayError, config } from "../play.js";
import { keysUnder, recall, remember } from "../storage.js";
import { importSecret, parseSecret } from "../wasm/play.js";

/** The duel's commitment follows it. */
const KEY_PREFIX = "chimera.secret.";
/** Far more than a secret takes. A video that was chosen by mistake is not read whole. */
const MOST_BYTES = 64 * 1024;

/** @param {string} commitment */
export function storedSecret(commitment) {
  try {
    return parseSecret(JSON.stringify(recall(KEY_PREFIX + commitment)));
  } catch {
    return null;
  }
}

/** Every secret in this browser, of any game and account. Their duels may be long over. */
export function storedSecrets() {
  return keysUnder(KEY_PREFIX).flatMap((key) => {
    const commitment = key.slice(KEY_PREFIX.length);
    const secret = storedSecret(commitment);
    return secret ? { ...secret, commitment } : [];
  });
}

/**
 * Saves a secret's file, and refuses any that would not reveal the duel.
 * @param {Blob} file
 * @param {number} duel
 * @param {string} commitment
 */
export async function adoptSecret(file, duel, commitment) {
  const text = await readText(file.slice(0, MOST_BYTES));
  const secret = importSecret(text, (await config()).contract, duel, commitment);
  if (!remember(KEY_PREFIX + commitment, secret)) {
    throw new PlayError("no_storage", "This browser can't save the secret. Allow this site to store data.");
  }
}
