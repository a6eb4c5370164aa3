// The site's wasm, run by Node, and the secrets that tests make with it.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { commitment, initSync, newSecret } from "../../web/assets/wasm/play.js";

initSync({ module: readFileSync(new URL("../../web/assets/wasm/play_bg.wasm", import.meta.url)) });

export * from "../../web/assets/wasm/play.js";

/** For a duel that is never revealed. */
export function anyCommitment() {
  return `0x${randomBytes(32).toString("hex")}`;
}

/**
 * A new secret, and its commitment. The deck need not be legal.
 * @param {import("./dev.js").Dev} dev
 * @param {string} opener A development account's name.
 * @param {import("../../web/assets/lib/types.js").SetName} set
 * @param {string} deck
 */
export function seal(dev, opener, set, deck) {
  const secret = newSecret(dev.contract, dev.accounts[opener].address, set, deck, randomBytes(32));
  return { secret, salt: secret.salt, sealed: commitment(secret) };
}
