// The game's own words, each a link to the rule that explains it.

import { h } from "../lib/dom.js";

export const TERMS = {
  bond: "/rules#fees-and-bonds-ours",
  fame: "/rules/natomon#fame-original",
  "item slots": "/rules/natomon-fights#building-a-deck-original",
  level: "/rules/natomon-fights#challenges-in-the-battle-center",
  match: "/rules/natomon-matches",
  might: "/rules#might-ours",
  "might cap": "/rules#might-ours",
  "settlement fee": "/rules#fees-and-bonds-ours",
  tier: "/rules/elementals#attributes-original",
  window: "/rules/natomon-matches#stakes-and-clocks-ours",
};
const LINKS = new Map(Object.entries(TERMS));

/**
 * It opens a new tab, so that a form or a fight is not left. Words that are no term stay plain.
 * @param {string} text A term, in any letter case.
 */
export function term(text) {
  const href = LINKS.get(text.toLowerCase());
  return href ? h("a", { class: "term", href, target: "_blank", title: "See the rules" }, text) : text;
}
