// The deck builder: the player's cards, beside the deck and what can be done with it.

import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS } from "../lib/sets.js";
import { actionButton, complain } from "../parts/actions.js";
import { picker } from "../parts/picker.js";
import { empty, failure } from "../parts/states.js";
import { term } from "../parts/terms.js";
import { link, panel } from "../parts/widgets.js";
import { recallDraft, rememberDraft } from "../storage.js";
import { checkDeck, deckFame } from "../wasm/play.js";
import { deckCards, deckText, including, isItem, slotsOf, without } from "./draft.js";
import { drawnFace } from "./faces.js";
import { holdings } from "./holdings.js";
import { lineupEditor } from "./lineup.js";
import { rivalChoice } from "./rival-choice.js";
import { simulate } from "./simulator.js";
import { verdict } from "./verdict.js";

/**
 * @import { Card, SetName, Slot, Tier } from "../lib/types.js"
 * @import { Draft, Fault, Terms } from "../wasm/play.js"
 */

/**
 * @typedef {object} Purpose
 * @property {SetName} set
 * @property {string} owner
 * @property {boolean} sealed Whether the deck may open a duel or a match.
 * @property {boolean} [isMatch]
 * @property {Tier | null} [tier_cap]
 * @property {number | null} [fame_cap]
 * @property {string | null} [deck] What it starts as, in place of the last draft.
 * @property {string | null} [rival] The account that it will meet, if that is known.
 */

/**
 * @param {AbortSignal} signal
 * @param {Purpose} purpose
 * @param {...import("../lib/dom.js").Child} footer
 */
export function deckBuilder(signal, purpose, ...footer) {
  const { set, owner, sealed, isMatch = false, tier_cap = null, fame_cap = null, rival = null } = purpose;
  // Drafts stay out of URLs, which the server would see. A deck that is about to be public has a
  // draft of its own, so it never starts out as a sealed one.
  const draftKey = ["deck", owner, set, sealed].join(".");
  if (purpose.deck) rememberDraft(draftKey, purpose.deck);
  const shelving = h("div", "stack wide");
  const lineup = h("div", "stack");
  const report = h("div", { class: "stack", "aria-live": "polite" });
  const fame = h("p", { class: "muted", hidden: true });
  const suggestion = actionButton("Suggest a deck", suggest, "");
  suggestion.disabled = true;
  const deckPanel = panel("Your deck", suggestion, lineup, fame, report, footer);
  /** @type {Terms} */
  let terms = { set, tier_cap, fame_cap };
  /** @type {Card[]} */
  let owned = [];
  /** @type {Slot[]} */
  let slots = [];
  /** @type {Fault | undefined} */
  let fault;
  let shelves = picker([], pick, drawnFace);
  let verdicts = 0;
  const choice = rivalChoice(owner, () => terms, showVerdict);

  /** @returns {Draft} */
  const draft = () => ({ deck: deckText(slots), cards: deckCards(slots), terms });

  async function showVerdict() {
    const turn = ++verdicts;
    if (slots.length === 0) return fill(report);
    if (fault) return fill(report, h("p", "notice bad", fault.message));
    fill(report, h("p", "notice good", "This deck is legal."));
    try {
      const rivals = await choice.rivals();
      if (!rivals || turn !== verdicts) return;
      const odds = await simulate("estimate", draft(), rivals.decks);
      if (odds && turn === verdicts) fill(report, verdict(odds, rivals.name));
    } catch (error) {
      if (turn === verdicts) report.append(failure(error, showVerdict));
    }
  }

  /** @param {Slot[]} changed */
  function update(changed) {
    slots = changed;
    rememberDraft(draftKey, deckText(slots));
    fault = slots.length > 0 ? checkDeck(draft()) : undefined;
    const hint =
      set === "natomon"
        ? `Pick monsters${isMatch ? "" : " in fighting order"}, then items for them to hold.`
        : "Pick the card that will fight.";
    fill(lineup, slots.length > 0 ? lineupEditor(slots, fault?.cards ?? [], update, isMatch) : empty(hint));
    fame.hidden = !isMatch || slots.length === 0;
    if (!fame.hidden) fill(fame, fameText(draft()));
    shelves.mark(deckCards(slots), fault?.cards);
    void showVerdict();
  }

  /**
   * @param {Card} card
   * @param {boolean} picked
   */
  function pick(card, picked) {
    if (isItem(card) && slots.length === 0) complain("Pick a monster first, to hold this item.");
    else update(picked ? including(slots, card) : without(slots, card));
  }

  async function suggest() {
    const [before, finding] = [deckText(slots), choice.rivals()];
    const rivals = await finding;
    if (!rivals) throw new Error("First choose whom to try the deck against.");
    const deck = await simulate("suggest", owned, rivals.decks, terms);
    // Whatever the player has done since outranks it.
    if (signal.aborted || finding !== choice.rivals() || before !== deckText(slots)) return;
    if (!deck) throw new Error(`You have no ${SETS[set].title} that can play here.`);
    update(slotsOf(deck, owned));
    // On a phone, the button may be at the foot of the screen, with the deck below it.
    deckPanel.scrollIntoView({ block: "nearest" });
  }

  const load = () => holdings(owner, set);

  function restock() {
    const canFight = (/** @type {Card} */ card) => !checkDeck({ deck: `${card.id}`, cards: [card], terms });
    const fighters = owned.filter(canFight);
    shelves = picker(
      [
        [set === "natomon" ? "Your monsters" : `Your ${SETS[set].title}`, fighters],
        ["Your items", owned.filter(isItem)],
      ],
      pick,
      drawnFace,
    );
    const mint = link(`/mint#${set}`, "Mint some", "button primary");
    const lack = fighters.length === 0 && empty(`You have no ${SETS[set].title} that can play here.`, mint);
    fill(shelving, lack, shelves.sections);
    update(slotsOf(recallDraft(draftKey) ?? "", owned));
  }

  const collection = live(signal, load, (cards) => {
    owned = cards;
    suggestion.disabled = false;
    restock();
    return shelving;
  });

  /** The deck as it stands. It throws unless that is legal. */
  function finish() {
    if (slots.length === 0) throw new Error("Pick a card first.");
    return legal(draft());
  }

  /** As `finish`, with each card in full. */
  function finishedSlots() {
    finish();
    return slots;
  }

  /**
   * Throws unless a finished deck is still legal, now that its cards are read again.
   * @param {Draft} finished
   */
  async function confirm(finished) {
    // Transactions go through while the index is down, and then the last list is the best there is.
    legal({ ...finished, cards: await load().catch(() => owned) });
  }

  /** @param {Omit<Terms, "set">} cap */
  function setCap(cap) {
    const capped = { ...terms, ...cap };
    if (JSON.stringify(capped) === JSON.stringify(terms)) return;
    terms = capped;
    choice.reload();
    if (!suggestion.disabled) restock();
  }

  choice.expect(rival);
  const openSecret = sealed && h("small", "", "Cards are public, so anyone can work out your suggestion.");
  const element = h(
    "div",
    `workbench builder ${set}`,
    collection,
    deckPanel,
    panel("Your rival", choice.controls, h("div", "rivals", choice.note, openSecret)),
  );
  return Object.assign(element, { finish, finishedSlots, confirm, setCap, expect: choice.expect });
}

/** @param {Draft} draft */
function fameText(draft) {
  const cap = draft.terms.fame_cap ?? null;
  const limit = cap === null ? "" : `, and the cap is ${count(cap)}`;
  return ["Its ", term("fame"), ` is ${count(deckFame(draft))}${limit}.`];
}

/** @param {Draft} draft */
function legal(draft) {
  const fault = checkDeck(draft);
  if (fault) throw new Error(fault.message);
  return draft;
}
