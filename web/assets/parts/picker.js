// Shelves of cards to pick from.

import { h } from "../lib/dom.js";
import { caption, face } from "./cards.js";
import { section } from "./widgets.js";

/** @import { Card } from "../lib/types.js" */

/**
 * `mark` shows what is picked without a redraw, which would lose each shelf's scroll position.
 * @param {[string, Card[]][]} shelves Each one's title and cards. Empty ones are left out.
 * @param {(card: Card, picked: boolean) => void} onPick
 * @param {(card: Card) => Node} [footnote]
 */
export function picker(shelves, onPick, footnote) {
  /** @type {Map<Card, HTMLButtonElement>} */
  const tiles = new Map();

  /** @param {Card} card */
  function tile(card) {
    const toggle = h(
      "button",
      { type: "button", class: "tile" },
      face(card),
      caption(card),
      footnote?.(card),
    );
    toggle.addEventListener("click", () => onPick(card, toggle.ariaPressed !== "true"));
    tiles.set(card, toggle);
    return toggle;
  }

  /**
   * @param {object[]} picked
   * @param {number[]} atFault
   */
  function mark(picked, atFault = []) {
    for (const [card, toggle] of tiles) {
      toggle.ariaPressed = String(picked.includes(card));
      toggle.classList.toggle("at-fault", atFault.includes(card.id));
    }
  }

  const stocked = shelves.filter(([, cards]) => cards.length > 0);
  return {
    sections: stocked.map(([title, cards]) => section(title, h("div", "card-grid compact", cards.map(tile)))),
    mark,
  };
}
