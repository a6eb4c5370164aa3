// The chosen cards, with the controls that order and equip them.

import { h } from "../lib/dom.js";
import { caption, cardName, face } from "../parts/cards.js";
import { button, dropdown } from "../parts/forms.js";
import { equipped, without } from "./draft.js";

/** @import { Slot, Tactic, Traits } from "../lib/types.js" */

/** @type {[Tactic, string][]} */
const TACTICS = [
  ["best", "Best attack"],
  ["first", "Always attack 1"],
  ["second", "Always attack 2"],
];

/**
 * @param {Slot[]} slots
 * @param {number[]} atFault The ids of the cards that make the deck illegal.
 * @param {(slots: Slot[]) => void} onChange
 * @param {{isMatch?: boolean, isOrdered?: boolean}} purpose
 */
export function lineupEditor(slots, atFault, onChange, { isMatch, isOrdered }) {
  /**
   * @param {Traits} card
   * @param {string} style
   * @param {...import("../lib/dom.js").Child} controls
   */
  function entry(card, style, ...controls) {
    const remove = button("✕", () => onChange(without(slots, card)), {
      class: "small",
      "aria-label": `Remove ${cardName(card)}`,
    });
    const blamed = atFault.includes(card.id);
    return h(
      "li",
      `entry ${style} ${blamed ? "at-fault" : ""}`,
      face(card),
      h("div", "", caption(card), blamed && h("small", "blame", "At fault"), h("div", "controls", controls)),
      remove,
    );
  }

  /**
   * @param {Slot} slot
   * @param {number} index
   */
  function monster(slot, index) {
    const name = cardName(slot.card);
    const tactic = dropdown(TACTICS, slot.tactic, (value) =>
      onChange(slots.with(index, { ...slot, tactic: value })),
    );
    tactic.ariaLabel = `Tactic of ${name}`;
    const moveUp = () => onChange(slots.with(index - 1, slot).with(index, slots[index - 1]));
    const earlier =
      isOrdered &&
      index > 0 &&
      button("↑", moveUp, { class: "small", "aria-label": `Send ${name} in earlier` });
    return [
      entry(slot.card, "", slot.card.set === "natomon" && !isMatch && [tactic, earlier]),
      slot.items.map((card) => item(card, index)),
    ];
  }

  /**
   * @param {Traits} card
   * @param {number} heldBy
   */
  function item(card, heldBy) {
    /** @type {[string, string][]} */
    const holders = slots.map((slot, index) => [String(index), `On ${cardName(slot.card)}`]);
    const holder = dropdown(holders, String(heldBy), (index) =>
      onChange(equipped(slots, card, slots[Number(index)].card)),
    );
    holder.ariaLabel = `Holder of ${cardName(card)}`;
    return entry(card, "item", slots.length > 1 && holder);
  }

  return h("ol", { class: "lineup-editor", "aria-label": "Chosen cards" }, slots.map(monster));
}
