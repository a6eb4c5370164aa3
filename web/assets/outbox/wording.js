// What each action is called while it is on its way, what it ends in, and where that can be seen.

import { plural } from "../lib/format.js";
import { SETS } from "../lib/sets.js";

/**
 * @import { Action } from "../play.js"
 * @import { Entry } from "./entries.js"
 * @typedef {{title: string, ending: string, queued?: boolean}} Wording `queued` if it ends in a roll of the dice.
 */

/** @type {Record<string, (action: Action) => Wording>} */
const WORDINGS = {
  mint: ({ set = "natomon", count = 1 }) => ({
    title: `${SETS[set].title} pack of ${plural(count, "card")}`,
    ending: "Your pack is ready.",
    queued: true,
  }),
  fuse: ({ cards }) => craft("Fusing", cards),
  evolve: ({ cards }) => craft("Evolving", cards),
  challenge: () => ({ title: "Challenging wild monsters", ending: "The fight is over.", queued: true }),
  open_duel: () => ({ title: "Opening a duel", ending: "Your duel is open." }),
  accept_duel: ({ duel }) => ({
    title: `Accepting duel #${duel}`,
    ending: "Accepted. Now the opener must reveal.",
  }),
  reveal_duel: ({ duel }) => ({
    title: `Revealing in duel #${duel}`,
    ending: "The fight is over.",
    queued: true,
  }),
  close_duel: ({ duel }) => ({ title: `Closing duel #${duel}`, ending: "The duel is closed." }),
  transfer: ({ id }) => ({ title: `Transferring card #${id}`, ending: "The card has been sent." }),
  offer: ({ id, price }) =>
    price === null
      ? { title: `Taking card #${id} off the market`, ending: "The card is off the market." }
      : { title: `Offering card #${id}`, ending: "The card is for sale." },
  buy: ({ id }) => ({ title: `Buying card #${id}`, ending: "The card is yours." }),
  sponsor: () => ({ title: "Sponsoring the pot", ending: "Thank you. The pot has grown." }),
  claim: ({ id }) => ({
    title: `Claiming the prize of card #${id}`,
    ending: "Prize claimed. Withdraw it under My cards.",
  }),
  request_draw: () => ({ title: "Starting the draw", ending: "The tournament is played.", queued: true }),
  withdraw: () => ({ title: "Withdrawing your credit", ending: "Your credit is back in your balance." }),
  settle: () => ({ title: "Settling the queue", ending: "Settled. The fees are in your credit." }),
  map_account: () => ({ title: "Registering your account", ending: "Your account is registered." }),
};

/**
 * @param {Action} action
 * @returns {Wording}
 */
export function wording(action) {
  // A tab that is open across an upgrade may meet an action that a newer tab sent.
  return WORDINGS[action.type]?.(action) ?? { title: "A transaction", ending: "It is done." };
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
    const fights = { challenge: `/challenges/${request}`, reveal_duel: `/duels/${action.duel}` };
    const href = Reflect.get(fights, action.type) ?? `/requests/${request}`;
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
function craft(verb, cards = []) {
  const names = new Intl.ListFormat("en").format(cards.map((id) => `#${id}`));
  return { title: `${verb} cards ${names}`, ending: "Your new card is ready.", queued: true };
}
