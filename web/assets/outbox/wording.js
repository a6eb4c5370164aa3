// What each action is called while it is on its way, what it ends in, and where that can be seen.

import { plural } from "../lib/format.js";
import { SETS } from "../lib/sets.js";

/**
 * @import { Action } from "../play.js"
 * @import { Entry } from "./entries.js"
 * @typedef {{title: string, ending: string, queued?: boolean}} Wording `queued` if it ends in a roll of the dice.
 */

/**
 * @param {Action} action
 * @returns {Wording}
 */
export function wording(action) {
  switch (action.type) {
    case "mint": {
      const title = `${SETS[action.set].title} pack of ${plural(action.count, "card")}`;
      return { title, ending: "Your pack is ready.", queued: true };
    }
    case "fuse":
      return craft("Fusing", action.cards);
    case "evolve":
      return craft("Evolving", action.cards);
    case "challenge":
      return { title: "Challenging wild monsters", ending: "The fight is over.", queued: true };
    case "open_duel":
      return { title: "Opening a duel", ending: "Your duel is open." };
    case "accept_duel":
      return { title: `Accepting duel #${action.duel}`, ending: "Accepted. Now the opener must reveal." };
    case "reveal_duel":
      return { title: `Revealing in duel #${action.duel}`, ending: "The fight is over.", queued: true };
    case "close_duel":
      return { title: `Closing duel #${action.duel}`, ending: "The duel is closed." };
    case "transfer":
      return { title: `Transferring card #${action.id}`, ending: "The card has been sent." };
    case "offer":
      return action.price
        ? { title: `Offering card #${action.id}`, ending: "The card is for sale." }
        : { title: `Taking card #${action.id} off the market`, ending: "The card is off the market." };
    case "buy":
      return { title: `Buying card #${action.id}`, ending: "The card is yours." };
    case "sponsor":
      return { title: "Sponsoring the pot", ending: "Thank you. The pot has grown." };
    case "claim":
      return {
        title: `Claiming the prize of card #${action.id}`,
        ending: "Prize claimed. Withdraw it under My cards.",
      };
    case "request_draw":
      return { title: "Starting the draw", ending: "The tournament is played.", queued: true };
    case "withdraw":
      return { title: "Withdrawing your credit", ending: "Your credit is back in your balance." };
    case "settle":
      return { title: "Settling the queue", ending: "Settled. The fees are in your credit." };
    case "map_account":
      return { title: "Registering your account", ending: "Your account is registered." };
    default:
      // A tab that is open across an upgrade may meet an action that a newer tab sent.
      return { title: "A transaction", ending: "It is done." };
  }
}

/**
 * The page that shows an entry's outcome. Ids can change until it is final, so there is none before.
 * @param {Entry} entry
 * @returns {{href: string, text: string} | null}
 */
export function destination({ account, action, stage, request, duel }) {
  if (stage === "unknown") return { href: `/accounts/${account}`, text: "Check My cards" };
  if (stage !== "final" && stage !== "settled" && stage !== "done") return null;
  if (request !== null) {
    const page = action.type === "challenge" ? "challenges" : "requests";
    const href = action.type === "reveal_duel" ? `/duels/${action.duel}` : `/${page}/${request}`;
    return { href, text: stage === "final" ? "Watch" : "See the result" };
  }
  if (stage !== "done") return null;
  if (action.type === "buy") return { href: `/cards/${action.id}`, text: "See the card" };
  if (action.type === "open_duel") return { href: `/duels/${duel}`, text: "See the duel" };
  return null;
}

/**
 * @param {string} verb
 * @param {number[]} cards
 */
function craft(verb, cards) {
  const names = new Intl.ListFormat("en").format(cards.map((id) => `#${id}`));
  return { title: `${verb} cards ${names}`, ending: "Your new card is ready.", queued: true };
}
