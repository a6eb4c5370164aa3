// Opening and accepting a match. The seat is saved before either is signed.

import { deployment } from "../lib/api.js";
import { duration } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { transact } from "../parts/transact.js";
import { PlayError } from "../play.js";
import { signedIn } from "../wallet.js";
import { acceptSeat, matchPrices, openSeat } from "../wasm/play.js";
import { signsUnprompted } from "./duties.js";
import { addSeat, announceSeat, forgetSeat } from "./seats.js";

/** @import { MatchOffer, NewSeat } from "../wasm/play.js" */

/** @param {string} stake */
export function pricesAt(stake) {
  const { settings, costs } = deployment();
  return matchPrices(stake, settings.bond, costs.open_duel);
}

/**
 * @param {string} deck
 * @param {MatchOffer} offer
 * @returns {Promise<string>} The address of the seat's key.
 */
export function openMatch(deck, offer) {
  return stake(openSeat(deployment().contract, signedIn().address, deck, offer, randomBytes()));
}

/**
 * @param {number} id
 * @param {string} offer The hash of the offer that the player was shown.
 * @param {string} deck
 */
export function acceptMatch(id, offer, deck) {
  return stake(acceptSeat(deployment().contract, signedIn().address, deck, id, offer, randomBytes()));
}

/**
 * What a player must know of the clock before staking.
 * @param {string} address
 * @param {number} window In seconds.
 */
export function clockWarning(address, window) {
  const rule = `Play in this browser, and keep the site open: if you are hurried, you have ${duration(window)} to move, or you forfeit.`;
  return signsUnprompted(address)
    ? `${rule} The bot moves for you once half of that has gone.`
    : `${rule} Your answer is then a transaction, so you must be there to sign your wallet's prompt.`;
}

/** @param {NewSeat} made */
async function stake({ seat, action }) {
  if (!navigator.locks) {
    throw new PlayError(
      "no_locks",
      "Matches need HTTPS. Without it, the browser can't keep two tabs from signing different moves.",
    );
  }
  const account = signedIn();
  const key = await addSeat(seat);
  try {
    await transact(action, undefined, account);
  } catch (error) {
    await forgetSeat(key);
    throw error;
  }
  announceSeat();
  return key;
}
