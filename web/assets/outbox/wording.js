// What each action is called while it is on its way, what it ends in, and where that can be seen.

import { abbreviate, plural } from "../lib/format.js";
import { SETS } from "../lib/sets.js";
import { cardsIn, matchIn, offersIn } from "./actions.js";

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
    case "accept_duel": {
      // Only an acceptance that an earlier release stored names no offer.
      const ending = action.offer
        ? { ending: "The fight is over.", queued: true }
        : { ending: "Accepted. Now the opener must reveal." };
      return { title: `Accepting duel #${action.duel}`, ...ending };
    }
    case "reveal_duel":
      return { title: `Revealing in duel #${action.duel}`, ending: "The fight is over.", queued: true };
    case "cancel_duel":
      return {
        title: `Cancelling duel #${action.duel}`,
        ending: "Notice is given. It can be accepted until its new deadline.",
      };
    case "close_duel":
      return { title: `Closing duel #${action.duel}`, ending: "The duel is closed." };
    case "open_match":
      return { title: "Opening a match", ending: "Your match is open." };
    case "accept_match":
      return {
        title: `Accepting match #${action.id}`,
        ending: "The match is accepted.",
      };
    case "reveal_match":
      return { title: `Revealing in match #${action.id}`, ending: "Your deck is revealed." };
    case "advance_match":
      return action.hurry
        ? { title: `Hurrying in match #${action.id}`, ending: "Your opponent has been hurried." }
        : { title: `Recording the moves of match #${action.id}`, ending: "The moves are recorded." };
    case "hurry_match":
      return { title: `Starting the clock of match #${action.id}`, ending: "The clock has started." };
    case "cancel_match":
      return {
        title: `Cancelling match #${action.id}`,
        ending: "Notice is given. Keep this site open until the new deadline.",
      };
    case "close_match":
      return { title: `Closing match #${action.id}`, ending: "Your call to close the match is recorded." };
    case "transfer":
      return { title: `Transferring card #${action.id}`, ending: "The card has been sent." };
    case "offer":
    case "offer_many":
      return offering(offersIn(action));
    case "buy":
      return { title: `Buying card #${action.id}`, ending: "The card is yours." };
    case "sponsor":
      return { title: "Sponsoring the pot", ending: "Thank you. The pot has grown." };
    case "claim":
    case "claim_many":
      return claiming(cardsIn(action));
    case "request_draw":
      return { title: "Starting the draw", ending: "The tournament is played.", queued: true };
    case "withdraw":
      return { title: "Withdrawing your credit", ending: "Your credit is back in your balance." };
    case "withdraw_to":
      return {
        title: `Withdrawing your credit to ${abbreviate(action.to)}`,
        ending: "Your credit has been sent.",
      };
    case "set_name":
      return action.name
        ? { title: `Taking the name “${action.name}”`, ending: "Your name is set." }
        : { title: "Removing your name", ending: "Your name is removed." };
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
 * The page that shows an entry's outcome. Ids can change until it is final, so before then only a
 * duel has one: its page follows the best block, and an acceptance names the offer that it saw.
 * @param {Entry} entry
 * @returns {{href: string, text: string} | null}
 */
export function destination({ account, action, stage, request, duel, match, error }) {
  if (stage === "unknown") return { href: `/accounts/${account}`, text: "Check My cards" };
  if (action.type === "open_duel" && duel !== null && !error)
    return { href: `/duels/${duel}`, text: "See the duel" };
  if (stage !== "final" && stage !== "settled" && stage !== "done") return null;
  if (request !== null) {
    const page = action.type === "challenge" ? "challenges" : "requests";
    const href = "duel" in action ? `/duels/${action.duel}` : `/${page}/${request}`;
    return { href, text: stage === "final" ? "Watch" : "See the result" };
  }
  const played = match ?? matchIn(action);
  if (played !== null) return { href: `/matches/${played}`, text: "See the match" };
  if (stage !== "done") return null;
  if (action.type === "buy") return { href: `/cards/${action.id}`, text: "See the card" };
  if (action.type === "cancel_duel") return { href: `/duels/${action.duel}`, text: "See the duel" };
  return null;
}

/** @param {ReturnType<typeof offersIn>} offers */
function offering(offers) {
  const [cards, are] =
    offers.length === 1
      ? [`card #${offers[0].id}`, "The card is"]
      : [plural(offers.length, "card"), "The cards are"];
  return offers.some(({ price }) => price)
    ? { title: `Offering ${cards}`, ending: `${are} for sale.` }
    : { title: `Taking ${cards} off the market`, ending: `${are} off the market.` };
}

/** @param {number[]} ids */
function claiming(ids) {
  return ids.length === 1
    ? { title: `Claiming the prize of card #${ids[0]}`, ending: "Prize claimed. Withdraw it under My cards." }
    : {
        title: `Claiming ${plural(ids.length, "prize")}`,
        ending: "Prizes claimed. Withdraw them under My cards.",
      };
}

/**
 * @param {string} verb
 * @param {number[]} cards
 */
function craft(verb, cards) {
  const names = new Intl.ListFormat("en").format(cards.map((id) => `#${id}`));
  return { title: `${verb} cards ${names}`, ending: "Your new card is ready.", queued: true };
}
