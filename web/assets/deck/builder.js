// The deck builder: the player's cards, beside the deck and what can be done with it.

import { getAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, plural, sentence } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS } from "../lib/sets.js";
import { leavingCards } from "../outbox/under-way.js";
import { actionButton, complain } from "../parts/actions.js";
import { picker } from "../parts/picker.js";
import { empty, failure } from "../parts/states.js";
import { term } from "../parts/terms.js";
import { link, panel } from "../parts/widgets.js";
import { recallDraft, rememberDraft } from "../storage.js";
import { checkDeck, deckMight } from "../wasm/play.js";
import { SQUAD, deckCards, deckText, including, isItem, slotsOf, without } from "./draft.js";
import { lineupEditor } from "./lineup.js";
import { offeredRival } from "./opposition.js";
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
 * @property {boolean} [isMatch] A match's player chooses each attack, so its deck has no tactics.
 * @property {boolean} [isOrdered] Only a challenge is fought in the listed order.
 * @property {Tier | null} [tierCap]
 * @property {number | null} [mightCap]
 * @property {Slot[]} [against] The deck of the offer that is being accepted. The builder then starts
 *   with its best answer, and has no choice of rival.
 * @property {string | null} [deck] What the deck starts as, in place of the last draft.
 * @property {string | null} [rival] The account that the deck will meet, if that is known.
 * @property {() => void} [onChange] Called after each change to the deck, and never before the builder
 *   has been returned.
 */

/**
 * @param {AbortSignal} signal
 * @param {Purpose} purpose
 * @param {...import("../lib/dom.js").Child} footer
 */
export function deckBuilder(signal, purpose, ...footer) {
  const { set, owner, against, tierCap = null, mightCap = null, rival = null } = purpose;
  const squad = set === "elemental" && against ? against.length : null;
  // Earlier releases stored a player's own draft under this name too.
  const draftKey = against ? `answer.${owner}.${deckText(against)}` : `deck.${owner}.${set}.true`;
  if (purpose.deck) rememberDraft(draftKey, purpose.deck);
  const shelving = h("div", "stack wide");
  const lineup = h("div", "stack");
  const report = h("div", { class: "stack", "aria-live": "polite" });
  const strength = h("p", { class: "muted", hidden: true });
  const suggestion = actionButton("Suggest a deck", suggest, "");
  suggestion.disabled = true;
  const deckPanel = panel("Your deck", suggestion, lineup, strength, report, footer);
  /** @type {Terms} */
  let terms = { set, tier_cap: tierCap, might_cap: mightCap, squad };
  /** @type {Card[]} */
  let owned = [];
  /** @type {Slot[]} */
  let slots = [];
  /** @type {Fault | undefined} */
  let fault;
  let shelves = picker([], pick);
  let verdicts = 0;
  const choice = against ? null : rivalChoice(owner, () => terms, showVerdict);
  const currentRivals = choice?.rivals ?? offeredRival(against ?? [], terms);

  /** @returns {Draft} */
  const draft = () => ({ deck: deckText(slots), cards: deckCards(slots), terms });
  const might = () => (slots.length > 0 ? (deckMight(draft()) ?? null) : null);

  async function showVerdict() {
    const turn = ++verdicts;
    if (slots.length === 0) return fill(report);
    if (isSquadShort())
      return fill(report, h("p", "notice", `Pick ${plural(SQUAD - slots.length, "more card")} for a squad.`));
    if (fault) return fill(report, h("p", "notice bad", fault.message));
    fill(report, h("p", "notice good", "This deck is legal."));
    try {
      const rivals = await currentRivals();
      if (!rivals || turn !== verdicts) return;
      const odds = await simulate("estimate", draft(), rivals.decks);
      if (odds && turn === verdicts) fill(report, verdict(odds, rivals.name));
    } catch (error) {
      if (turn === verdicts) report.append(failure(error, showVerdict));
    }
  }

  /** Whether the deck is only unfinished, so that none of its cards is at fault. */
  function isSquadShort() {
    return set === "elemental" && slots.length < (squad ?? (slots.length > 1 ? SQUAD : 1));
  }

  /** @param {Slot[]} changed */
  function update(changed) {
    slots = changed;
    rememberDraft(draftKey, deckText(slots));
    fault = slots.length > 0 ? checkDeck(draft()) : undefined;
    const atFault = isSquadShort() ? [] : (fault?.cards ?? []);
    fill(lineup, slots.length > 0 ? lineupEditor(slots, atFault, update, purpose) : empty(hint(terms)));
    const total = might();
    strength.hidden = total === null;
    if (total !== null) fill(strength, mightText(total, terms.might_cap ?? null));
    shelves.mark(deckCards(slots), atFault);
    void showVerdict();
    purpose.onChange?.();
  }

  /**
   * @param {Card} card
   * @param {boolean} picked
   */
  function pick(card, picked) {
    if (isItem(card) && slots.length === 0) complain("Pick a monster first, to hold this item.");
    else update(picked ? including(slots, card, squad) : without(slots, card));
  }

  /** @returns {Promise<boolean>} False if the player has changed something meanwhile, which outranks it. */
  async function takeBestDeck() {
    const [before, finding] = [deckText(slots), currentRivals()];
    const rivals = await finding;
    if (!rivals) throw new Error("First choose whom to try the deck against.");
    const deck = await simulate("suggest", owned, rivals.decks, terms);
    const isWanted =
      !signal.aborted && before === deckText(slots) && (!choice || finding === choice.rivals());
    if (isWanted) update(slotsOf(deck, owned));
    return isWanted;
  }

  async function suggest() {
    // On a phone, the button may be at the foot of the screen, with the deck below it.
    if (await takeBestDeck()) deckPanel.scrollIntoView({ block: "nearest" });
  }

  async function answerOffer() {
    fill(report, h("p", "muted", "Finding your best answer…"));
    await takeBestDeck().catch((error) => {
      if (slots.length === 0) fill(report, h("p", "notice bad", sentence(error)));
    });
  }

  async function load() {
    const leaving = leavingCards();
    const cards = await getAll("cards", { owner, set, sort: "-rarity" });
    return cards.filter(({ id }) => !leaving.includes(id));
  }

  function restock() {
    const alone = { ...terms, squad: null };
    const fighters = owned.filter((card) => !checkDeck({ deck: `${card.id}`, cards: [card], terms: alone }));
    shelves = picker(
      [
        [set === "natomon" ? "Your monsters" : `Your ${SETS[set].title}`, fighters],
        ["Your items", owned.filter(isItem)],
      ],
      pick,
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
    if (against && slots.length === 0 && owned.length > 0) void answerOffer();
    return shelving;
  });

  /** The deck as it stands. It throws unless that is legal. */
  function finish() {
    if (slots.length === 0) throw new Error("Pick a card first.");
    if (fault) throw new Error(fault.message);
    return draft();
  }

  /** @param {Pick<Terms, "tier_cap" | "might_cap">} cap */
  function setCap(cap) {
    const capped = { ...terms, ...cap };
    if (JSON.stringify(capped) === JSON.stringify(terms)) return;
    terms = capped;
    choice?.reload();
    if (!suggestion.disabled) restock();
  }

  choice?.expect(rival);
  const rivalPanel = choice && panel("Your rival", choice.controls, choice.note);
  const element = h("div", `workbench ${choice ? "builder" : ""} ${set}`, collection, deckPanel, rivalPanel);
  return Object.assign(element, {
    finish,
    /** The finished deck, with each card in full. */
    finishedSlots: () => slotsOf(finish().deck, owned),
    /** The deck as it stands, or null unless that is legal. */
    legalDraft: () => (slots.length > 0 && !fault ? draft() : null),
    /** The deck's might, or null if it has none. */
    might,
    setCap,
    /** @param {string | null} address The account that the deck will meet. */
    expect: (address) => choice?.expect(address),
  });
}

/** @param {Terms} terms */
function hint({ set, squad }) {
  if (set === "natomon") return "Pick monsters, then items for them to hold.";
  if (set === "gabimon" || squad === 1) return "Pick the card that will fight.";
  return `Pick a squad of three${squad ? "" : ", or one card"}.`;
}

/**
 * @param {number} might
 * @param {number | null} cap
 */
function mightText(might, cap) {
  return [
    "Its ",
    term("might"),
    ` is ${count(might)}${cap === null ? "" : `, and the cap is ${count(cap)}`}.`,
  ];
}
