// Opening and accepting a match. The seat is saved before either is signed.

import type { MatchOffer, MatchPrices, NewSeat } from "#play";
import { acceptSeat, matchPrices, openSeat, seatFacts } from "#play";
import { signedIn, signsUnprompted } from "../accounts";
import { duration, randomBytes } from "../lib";
import { transact } from "../outbox";
import { config, deployment } from "../server";
import { forgetSeat, saveSeat } from "./seats";

const NO_LOCKS =
  "Matches need HTTPS. Without it, the browser can't keep two tabs from signing different moves.";

export function pricesAt(stake: string): MatchPrices {
  const { settings, costs } = deployment();
  return matchPrices(stake, settings.bond, costs.open_duel);
}

/** Gives the address of the seat's key. */
export function openMatch(deck: string, offer: MatchOffer): Promise<string> {
  return stake(openSeat(config().contract, signedIn().address, deck, offer, randomBytes()));
}

/** `offer` is the hash of the offer that the player was shown. */
export function acceptMatch(id: number, offer: string, deck: string): Promise<string> {
  return stake(acceptSeat(config().contract, signedIn().address, deck, id, offer, randomBytes()));
}

/** What a player must know of the clock before staking. `window` is in seconds. */
export function clockWarning(address: string, window: number): string {
  const rule = `Play in this browser, and keep the site open: if you are hurried, you have ${duration(window)} to move, or you forfeit.`;
  return signsUnprompted(address)
    ? `${rule} The bot moves for you once half of that has gone.`
    : `${rule} Your answer is then a transaction, so you must be there to sign your wallet's prompt.`;
}

/** The transaction's entry in the outbox is what makes some tab serve the seat. */
async function stake({ seat: text, action }: NewSeat): Promise<string> {
  if (!navigator.locks) throw new Error(NO_LOCKS);
  const [account, { key }] = [signedIn(), seatFacts(text)];
  await saveSeat(key, { text, created: Date.now() });
  // Asks the browser not to evict the seat when space is short. It may say no.
  navigator.storage?.persist?.().catch(() => {});
  try {
    await transact(action, undefined, account);
  } catch (error) {
    await forgetSeat(key);
    throw error;
  }
  return key;
}
