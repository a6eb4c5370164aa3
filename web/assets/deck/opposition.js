// The decks that a draft is tried against.

import { get, getAll } from "../lib/api.js";
import { playerName } from "../parts/players.js";
import { parseAgainst } from "../wasm/play.js";
import { simulate } from "./simulator.js";

/**
 * @import { Against, Opposition, Terms } from "../wasm/play.js"
 * @typedef {object} Rivals
 * @property {Uint8Array} decks For `estimate` and `suggest`.
 * @property {string} name As in "against random decks".
 * @property {string} caveat How far odds against them can be trusted.
 */

const FLATTERY = "Random decks flatter yours: real rivals choose theirs.";

/**
 * @param {string} named `recent`, `random`, an address or a deck.
 * @param {string} player
 * @param {Terms} terms
 * @returns {Promise<Rivals>}
 */
export async function loadRivals(named, player, terms) {
  const against = parseAgainst(named);
  const decks = await simulate("findRivals", await opposition(against, player, terms), terms);
  if (decks) return { decks, ...description(against) };
  const lack =
    against.type === "account"
      ? `${playerName(against.address)} has no cards that can play here`
      : "Nobody else has fought a duel like this lately";
  const random = await loadRivals("random", player, terms);
  return { ...random, caveat: `${lack}, so random decks stand in. ${FLATTERY}` };
}

/**
 * The deck of an offer as the only rival.
 * @param {import("../lib/types.js").Slot[]} lineup
 * @param {Terms} terms
 * @returns {() => Promise<Omit<Rivals, "caveat"> | null>}
 */
export function offeredRival(lineup, terms) {
  return async () => {
    const decks = await simulate("findRivals", { type: "offer", lineup }, terms);
    return decks ? { decks, name: "the opener's deck" } : null;
  };
}

/**
 * @param {Against} against
 * @param {string} player
 * @param {Terms} terms
 * @returns {Promise<Opposition>}
 */
async function opposition(against, player, { set }) {
  switch (against.type) {
    case "random":
      return against;
    case "account":
      return { type: "account", cards: await getAll("cards", { owner: against.address, set }) };
    case "recent": {
      const { items } = await get("duels", { set, status: "fought", limit: against.duels });
      return { type: "recent", duels: await Promise.all(items.map(({ id }) => get(`duels/${id}`))), player };
    }
    case "deck":
      return { type: "deck", deck: against.deck, cards: await getAll("cards", { ids: against.cards }) };
  }
}

/** @param {Against} against */
function description(against) {
  switch (against.type) {
    case "random":
      return { name: "random decks", caveat: FLATTERY };
    case "account":
      return {
        name: `the likely decks of ${playerName(against.address)}`,
        caveat: `This is a guess at the strongest decks among the cards of ${playerName(against.address)}, who may play another.`,
      };
    case "recent":
      return {
        name: "recent decks",
        caveat: "These are the decks that others played in the latest duels. Your rival may play another.",
      };
    case "deck":
      return { name: `the deck ${against.deck}`, caveat: "The odds hold for that one deck only." };
  }
}
