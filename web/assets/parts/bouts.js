// The battles of a tournament.

import { h } from "../lib/dom.js";
import { cardName, portrait } from "./cards.js";

/** @import { Bout, Gabimon } from "../lib/types.js" */

/** @param {Gabimon} card */
export function gabimonLink(card) {
  return h(
    "a",
    { class: "entrant", href: `/cards/${card.id}` },
    portrait(card),
    h("span", "", cardName(card)),
  );
}

/**
 * @param {number} round
 * @param {number} rounds
 */
export function roundName(round, rounds) {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;
}

/**
 * Both sides, each with the chance that it had.
 * @param {Bout} bout
 * @param {string} [title]
 */
export function boutBox({ first, second, win_percent, winner }, title) {
  const sides = [first, second].map((card, side) => {
    const chance = second && h("small", "", `${side === 0 ? win_percent : 100 - win_percent}%`);
    const mark = h(
      "b",
      { role: "img", "aria-label": side === winner ? "won" : "lost" },
      side === winner && "✓",
    );
    return h(
      "div",
      side === winner ? "won" : "lost",
      card ? gabimonLink(card) : h("span", "entrant", "Arenabot"),
      chance,
      mark,
    );
  });
  return h("li", "bout", title && h("small", "", title), sides);
}
