// A deck that is committed to a duel must still be legal at the reveal, or its opener forfeits.

import { underWay } from "../outbox/under-way.js";
import { storedSecret, storedSecrets } from "../secrets.js";
import { signedIn } from "../wallet.js";
import { warnings } from "../wasm/play.js";
import { getAll } from "./api.js";
import { h } from "./dom.js";

/** @import { Held, Step } from "../wasm/play.js" */

const UNCHECKED = "Your duels can't be read just now, so nobody can tell whether this spoils a sealed deck.";

/**
 * A notice for each way in which `step` could spoil or give away one of the player's sealed decks.
 * @param {Step} step
 * @param {Held[]} cards Those of the player's that it touches, at least.
 */
export async function sealedWarnings(step, cards) {
  const sealed = await sealedDecks().catch(() => null);
  const { risks, penalty } = warnings({ step, sealed: sealed ?? [], cards });
  const notices = risks.map(({ spoils, message }) => h("p", spoils ? "notice bad" : "notice", message));
  // Holding back a reveal would forfeit its duel for certain, so a mere doubt does not.
  if (!sealed && !("reveal" in step)) notices.push(h("p", "notice", UNCHECKED));
  return penalty ? [...notices, h("p", "", penalty)] : notices;
}

/** The player's unrevealed decks whose secrets this browser holds. */
async function sealedDecks() {
  const account = signedIn().address;
  if (!storedSecrets().some(({ opener }) => opener === account)) return [];
  /** @type {Map<string, number | null>} Each commitment's duel, if it has one yet. */
  const duels = new Map();
  for (const { action } of underWay(account)) {
    if (action.type === "open_duel") duels.set(action.commitment, null);
  }
  // In the order that a duel takes, so that one which moves on meanwhile is not missed.
  const open = await getAll("duels", { account, status: "open" });
  const accepted = await getAll("duels", { account, status: "accepted" });
  for (const { id, opener, overdue, commitment } of [...open, ...accepted]) {
    if (opener !== account) continue;
    if (overdue) duels.delete(commitment);
    else duels.set(commitment, id);
  }
  return [...duels].flatMap(([commitment, duel]) => {
    const secret = storedSecret(commitment);
    return secret ? { duel, deck: secret.deck } : [];
  });
}
