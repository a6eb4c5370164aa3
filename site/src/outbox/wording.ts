// What each action is called while it is on its way, what it ends in, and where that can be seen.

import { actionFacts } from "#play";
import { SETS } from "../cards";
import { abbreviate, listed, plural, words } from "../lib";
import type { Action } from "../server";
import type { Entry } from "./entries";
import { offersIn } from "./under-way";

type Words = [title: string, ending: string];
type Phrasebook = { [Type in Action["type"]]?: (action: Action & { type: Type }) => Words };

const FOUGHT = "The fight is over.";
const SEALED = "Accepted. Now the opener must reveal.";
const DUEL_NOTICE = "Notice is given. It can be accepted until its new deadline.";
const MATCH_NOTICE = "Notice is given. Keep this site open until the new deadline.";

/** The requests whose results have pages of their own. */
const SECTIONS: Partial<Record<Action["type"], string>> = { challenge: "challenges", enter_ladder: "ladder" };

const WORDS: Phrasebook = {
  mint: ({ set, count }) => [`${SETS[set].title} pack of ${plural(count, "card")}`, "Your pack is ready."],
  fuse: ({ cards }) => crafting("Fusing", cards),
  evolve: ({ cards }) => crafting("Evolving", cards),
  challenge: () => ["Challenging wild monsters", FOUGHT],
  enter_ladder: ({ set }) => [`Entering the ${words(set)} ladder`, "Your deck is on the ladder."],
  open_duel: () => ["Opening a duel", "Your duel is open."],
  // Only an acceptance that an earlier release stored names no offer.
  accept_duel: ({ duel, offer }) => [`Accepting duel #${duel}`, offer ? FOUGHT : SEALED],
  reveal_duel: ({ duel }) => [`Revealing in duel #${duel}`, FOUGHT],
  cancel_duel: ({ duel }) => [`Cancelling duel #${duel}`, DUEL_NOTICE],
  close_duel: ({ duel }) => [`Closing duel #${duel}`, "The duel is closed."],
  open_match: () => ["Opening a match", "Your match is open."],
  accept_match: ({ id }) => [`Accepting match #${id}`, "The match is accepted."],
  reveal_match: ({ id }) => [`Revealing in match #${id}`, "Your deck is revealed."],
  advance_match: ({ id, hurry }) =>
    hurry
      ? [`Hurrying in match #${id}`, "Your opponent has been hurried."]
      : [`Recording the moves of match #${id}`, "The moves are recorded."],
  hurry_match: ({ id }) => [`Starting the clock of match #${id}`, "The clock has started."],
  cancel_match: ({ id }) => [`Cancelling match #${id}`, MATCH_NOTICE],
  close_match: ({ id }) => [`Closing match #${id}`, "Your call to close the match is recorded."],
  transfer: ({ id }) => [`Transferring card #${id}`, "The card has been sent."],
  offer: offering,
  offer_many: offering,
  buy: ({ id }) => [`Buying card #${id}`, "The card is yours."],
  sponsor: () => ["Sponsoring the pot", "Thank you. The pot has grown."],
  claim: claiming,
  claim_many: claiming,
  request_draw: () => ["Starting the draw", "The tournament is played."],
  withdraw: () => ["Withdrawing your credit", "Your credit is back in your balance."],
  withdraw_to: ({ to }) => [`Withdrawing your credit to ${abbreviate(to)}`, "Your credit has been sent."],
  set_name: ({ name }) =>
    name
      ? [`Taking the name “${name}”`, "Your name is set."]
      : ["Removing your name", "Your name is removed."],
  settle: () => ["Settling the queue", "Settled. The fees are in your credit."],
  map_account: () => ["Registering your account", "Your account is registered."],
};

/** A tab that is open across an upgrade may meet an action that only a newer tab knows. */
export function wording(action: Action): { title: string; ending: string } {
  const word = WORDS[action.type] as ((action: Action) => Words) | undefined;
  const [title, ending] = word?.(action) ?? ["A transaction", "It is done."];
  return { title, ending };
}

/**
 * The page that shows an entry's outcome. Ids can change until it is final, so before then only a
 * duel has one: its page follows the best block, and an acceptance names the offer that it saw.
 */
export function destination(entry: Entry): { href: string; text: string } | null {
  const { account, action, stage, request, duel, error } = entry;
  const [match, to] = [entry.match ?? entry.about.match, (href: string, text: string) => ({ href, text })];
  if (stage === "unknown") return to(`/accounts/${account}`, "Check My cards");
  if (action.type === "open_duel" && duel !== null && !error) return to(`/duels/${duel}`, "See the duel");
  if (stage !== "final" && stage !== "settled" && stage !== "done") return null;
  if (request !== null) {
    const own = `/${SECTIONS[action.type] ?? "requests"}/${request}`;
    const href = "duel" in action ? `/duels/${action.duel}` : own;
    return to(href, stage === "final" ? "Watch" : "See the result");
  }
  if (match !== null) return to(`/matches/${match}`, "See the match");
  if (stage === "done" && action.type === "buy") return to(`/cards/${action.id}`, "See the card");
  return stage === "done" && action.type === "cancel_duel"
    ? to(`/duels/${action.duel}`, "See the duel")
    : null;
}

function crafting(verb: string, cards: number[]): Words {
  return [`${verb} cards ${listed(cards.map((id) => `#${id}`))}`, "Your new card is ready."];
}

function offering(action: Action): Words {
  const offers = offersIn(action);
  const [cards, are] =
    offers.length === 1
      ? [`card #${offers[0].id}`, "The card is"]
      : [plural(offers.length, "card"), "The cards are"];
  return offers.some(({ price }) => price)
    ? [`Offering ${cards}`, `${are} for sale.`]
    : [`Taking ${cards} off the market`, `${are} off the market.`];
}

function claiming(action: Action): Words {
  const { cards } = actionFacts(action);
  return cards.length === 1
    ? [`Claiming the prize of card #${cards[0]}`, "Prize claimed. Withdraw it under My cards."]
    : [`Claiming ${plural(cards.length, "prize")}`, "Prizes claimed. Withdraw them under My cards."];
}
