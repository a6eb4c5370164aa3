// Opening and accepting a match. The seat is saved before either is signed.

import { deployment } from "../lib/api.js";
import { randomBytes } from "../lib/random.js";
import { transact } from "../parts/transact.js";
import { PlayError } from "../play.js";
import { signedIn } from "../wallet.js";
import { acceptSeat, openSeat } from "../wasm/play.js";
import { addSeat, announceSeat, forgetSeat } from "./seats.js";

/** @import { MatchOffer, NewSeat } from "../wasm/play.js" */

/**
 * @param {string} deck The caller must have checked it.
 * @param {MatchOffer} offer
 * @param {AbortSignal | undefined} cancelled
 * @param {() => Promise<void>} lastCheck
 * @returns {Promise<string>} The address of its key.
 */
export function openMatch(deck, offer, cancelled, lastCheck) {
  const seat = openSeat(deployment().contract, signedIn().address, deck, offer, randomBytes(), randomBytes());
  return stake(seat, cancelled, lastCheck);
}

/**
 * @param {number} id
 * @param {string} deck
 * @param {AbortSignal} [cancelled]
 */
export function acceptMatch(id, deck, cancelled) {
  return stake(acceptSeat(deployment().contract, signedIn().address, deck, id, randomBytes()), cancelled);
}

/**
 * @param {NewSeat} made
 * @param {AbortSignal} [cancelled]
 * @param {() => Promise<void>} [lastCheck]
 */
async function stake({ seat, action }, cancelled, lastCheck) {
  if (!navigator.locks) {
    throw new PlayError(
      "no_locks",
      "Matches need HTTPS. Without it, the browser can't keep two tabs from signing different moves.",
    );
  }
  const account = signedIn();
  const key = await addSeat(seat);
  try {
    await transact(action, cancelled, account, lastCheck);
  } catch (error) {
    await forgetSeat(key);
    throw error;
  }
  announceSeat();
  return key;
}
