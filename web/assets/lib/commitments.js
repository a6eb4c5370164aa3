// A deck that is committed to a duel or a match must still be legal at the reveal, or its opener forfeits.

import { storedSeats } from "../matches/seats.js";
import { underWay } from "../outbox/under-way.js";
import { matchesOf } from "../parts/matches.js";
import { storedSecret, storedSecrets } from "../secrets.js";
import { signedIn } from "../wallet.js";
import { warnings } from "../wasm/play.js";
import { getAll, protocol } from "./api.js";
import { h } from "./dom.js";

/** @import { Held, Step } from "../wasm/play.js" */

const UNCHECKED = "can't be read just now, so nobody can tell whether this spoils a sealed deck.";

/**
 * A notice for each way in which `step` could spoil or give away one of the player's sealed decks.
 * @param {Step} step
 * @param {Held[]} cards Those of the player's that it touches, at least.
 */
export async function sealedWarnings(step, cards) {
  const kinds = await Promise.all([duelDecks().catch(() => null), matchDecks().catch(() => null)]);
  const { risks, penalty } = warnings({ step, sealed: kinds.flatMap((decks) => decks ?? []), cards });
  const notices = risks.map(({ spoils, message }) => h("p", spoils ? "notice bad" : "notice", message));
  // Holding back a reveal would forfeit its duel for certain, so a mere doubt does not.
  if (kinds.includes(null) && !("reveal" in step))
    notices.push(h("p", "notice", `Your ${kinds[0] ? "matches" : "duels"} ${UNCHECKED}`));
  return penalty ? [...notices, h("p", "", penalty)] : notices;
}

/** The player's unrevealed decks in duels whose secrets this browser holds. */
async function duelDecks() {
  const account = signedIn().address;
  if (!storedSecrets().some(({ opener }) => opener === account)) return [];
  /** @type {Map<string, number | null>} Each commitment's duel, if it has one yet. */
  const duels = new Map();
  for (const { action } of underWay(account)) {
    if (action.type === "open_duel") duels.set(action.commitment, null);
  }
  const unrevealed = await getAll("duels", { account, status: ["open", "accepted"] });
  for (const { id, opener, overdue, commitment } of unrevealed) {
    if (opener !== account) continue;
    if (overdue) duels.delete(commitment);
    else duels.set(commitment, id);
  }
  return [...duels].flatMap(([commitment, duel]) => {
    const secret = storedSecret(commitment);
    return secret ? { duel, deck: secret.deck } : [];
  });
}

/** The same in matches. A browser that can't store seats holds none. */
async function matchDecks() {
  const account = signedIn().address;
  const stored = protocol() > 1 ? await storedSeats().catch(() => []) : [];
  const seats = stored.filter((seat) => seat.account === account && seat.commitment);
  if (seats.length === 0) return [];
  const opening = underWay(account).flatMap(({ action }) => (action.type === "open_match" ? action.key : []));
  const unrevealed = await matchesOf(account, "open", "accepted");
  return seats.flatMap(({ key, deck }) => {
    const match = unrevealed.find(({ opener, keys }) => opener === account && keys[0] === key);
    const isSealed = match ? !match.overdue : opening.includes(key);
    return isSealed ? { duel: match?.id ?? null, is_match: true, deck } : [];
  });
}
