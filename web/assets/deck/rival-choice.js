// The controls that say whom a deck is tried against.

import { fill, h } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { addressInput, button, dropdown, field } from "../parts/forms.js";
import { loadRivals } from "./opposition.js";

/** @import { Rivals } from "./opposition.js" */

/** @type {[string, string][]} */
const KINDS = [
  ["recent", "Recent fights"],
  ["account", "An account's cards"],
  ["deck", "One deck"],
  ["random", "Random decks"],
];

/**
 * @param {string} player
 * @param {() => import("../wasm/play.js").Terms} terms
 * @param {() => void} onChange Called when `rivals()` has become another promise.
 */
export function rivalChoice(player, terms, onChange) {
  const kind = dropdown(KINDS, "recent", choose);
  const account = addressInput();
  const deck = addressInput("Card ids, as in 12+7,9:first");
  const [accountField, deckField] = [field("Rival's address", account), field("Rival's deck", deck)];
  for (const input of [account, deck]) input.addEventListener("change", choose);
  const note = h("div", { "aria-live": "polite" });
  let chosenByPlayer = false;
  /** @type {Promise<Rivals | null>} */
  let rivals = Promise.resolve(null);
  let asked = "";

  function choose() {
    chosenByPlayer = true;
    load();
  }

  /** @param {string | null} address Whom the duel is against. The player's own choice overrules it. */
  function expect(address) {
    if (!chosenByPlayer) {
      kind.value = address ? "account" : "recent";
      account.value = address ?? "";
    }
    load();
  }

  function load() {
    accountField.hidden = kind.value !== "account";
    deckField.hidden = kind.value !== "deck";
    const named = ({ account: account.value, deck: deck.value }[kind.value] ?? kind.value).trim();
    const question = JSON.stringify([named, terms()]);
    if (question === asked) return;
    asked = question;
    fill(note, h("small", "", named ? "Finding rivals…" : "Type it, then press Enter."));
    rivals = named ? find(named, question) : Promise.resolve(null);
    onChange();
  }

  /**
   * @param {string} named
   * @param {string} question
   */
  async function find(named, question) {
    try {
      const found = await loadRivals(named, player, terms());
      if (question === asked) fill(note, h("small", "", found.caveat));
      return found;
    } catch (error) {
      const again = button("Try again", retry, { class: "small" });
      if (question === asked) fill(note, h("p", "notice bad", sentence(error), again));
      return null;
    }
  }

  function retry() {
    asked = "";
    load();
  }

  return {
    controls: h("div", "rivals", field("Try it against", kind), accountField, deckField),
    note,
    /** They are null if none is named or they can't be had, and the controls say which. */
    rivals: () => rivals,
    expect,
    /** Call it when the terms have changed. */
    reload: load,
  };
}
