// The deck builder: the player's cards, beside the deck and what can be done with it.

import { getAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { SETS, TIERS } from "../lib/sets.js";
import { leavingCards } from "../outbox/under-way.js";
import { announce } from "../parts/actions.js";
import { picker } from "../parts/picker.js";
import { empty, failure } from "../parts/states.js";
import { link, panel } from "../parts/widgets.js";
import { deckCards, deckText, including, readDeck, without } from "./draft.js";
import { lineupEditor } from "./lineup.js";
import { judge, verdict } from "./verdict.js";

/** @import { Card, SetName, Slot } from "../lib/types.js" */

/**
 * @typedef {object} Purpose
 * @property {SetName} set
 * @property {string} owner
 * @property {() => string | null} [tierCap] Call `refresh` when it changes.
 * @property {boolean} sealed The deck may open a duel, so the server sees it only with the player's consent.
 * @property {(deck: string | null) => void} [onCheck] Given the deck once it is found legal, and null when it changes.
 */

const CONSENT =
  "Checking shows this deck to the site's server. Its operator could then pick a deck that beats yours.";

/**
 * Drafts last from page to page, and stay out of URLs, which the server would see.
 * @type {Map<string, string>}
 */
const drafts = new Map();

/**
 * @param {AbortSignal} signal
 * @param {Purpose} purpose
 * @param {...import("../lib/dom.js").Child} footer
 */
export function deckBuilder(signal, { set, owner, tierCap = () => null, sealed, onCheck }, ...footer) {
  // A deck that is checked unasked has a draft of its own, so it never starts out as a sealed one.
  const draftKey = [owner, set, sealed].join();
  const lineup = h("div", "stack");
  const report = h("div", { class: "stack", "aria-live": "polite" });
  const consent = h("input", { type: "checkbox", checked: !sealed, onchange: showVerdict });
  let shelves = picker([], pick);
  /** @type {Slot[]} */
  let slots = [];
  let checks = 0;

  const check = () => judge({ set, owner, deck: deckText(slots), tier_cap: tierCap() });

  async function showVerdict() {
    const turn = ++checks;
    onCheck?.(null);
    if (!consent.checked || slots.length === 0) return fill(report);
    fill(report, h("p", "notice", "Checking…"));
    try {
      const answer = await check();
      if (turn !== checks) return;
      fill(report, verdict(answer));
      if (answer.legal) onCheck?.(deckText(slots));
    } catch (error) {
      if (turn === checks) fill(report, failure(error, showVerdict));
    }
  }

  /** @param {Slot[]} changed */
  function update(changed) {
    slots = changed;
    drafts.set(draftKey, deckText(slots));
    const hint =
      set === "natomon"
        ? "Pick monsters in fighting order, then items for them to hold."
        : "Pick the card that will fight.";
    fill(lineup, slots.length > 0 ? lineupEditor(slots, update) : empty(hint));
    shelves.mark(deckCards(slots));
    void showVerdict();
  }

  /**
   * @param {Card} card
   * @param {boolean} picked
   */
  function pick(card, picked) {
    if (card.kind === "item" && slots.length === 0) announce("Pick a monster first, to hold this item.");
    else update(picked ? including(slots, card) : without(slots, card));
  }

  async function load() {
    const cap = tierCap();
    const leaving = leavingCards();
    const owned = await getAll("cards", {
      owner,
      set,
      sort: "-rarity",
      tier: cap && TIERS.slice(0, TIERS.indexOf(cap) + 1).join(","),
    });
    return owned.filter(({ id }) => !leaving.includes(id));
  }

  const collection = live(signal, load, (/** @type {Card[]} */ owned) => {
    const fighters = owned.filter(({ kind }) => kind !== "item");
    const items = owned.filter(({ kind }) => kind === "item");
    shelves = picker(
      [
        [set === "natomon" ? "Your monsters" : `Your ${SETS[set].title}`, fighters],
        ["Your items", items],
      ],
      pick,
    );
    update(readDeck(drafts.get(draftKey) ?? "", owned));
    return owned.length > 0
      ? shelves.sections
      : empty(
          `You have no ${SETS[set].title} that can play here.`,
          link("/mint", "Mint some", "button primary"),
        );
  });

  /** The deck to play, unless there is none or the server may see it and finds it illegal. */
  async function finish() {
    const deck = { text: deckText(slots), cards: deckCards(slots), checked: consent.checked };
    if (slots.length === 0) throw new Error("Pick a card first.");
    const problem = deck.checked && (await check()).problem;
    if (problem) throw new Error(problem);
    return deck;
  }

  const permission =
    sealed &&
    h("div", "", h("label", "row", consent, "Check my deck and its chances"), h("small", "", CONSENT));
  const element = h(
    "div",
    `workbench ${set}`,
    collection,
    panel("Your deck", lineup, permission, report, footer),
  );
  return Object.assign(element, { finish, refresh: collection.refresh });
}
