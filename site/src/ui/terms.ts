// The game's own words, each a link to the rule that explains it.

import { type Content, NEW_TAB, link } from "./text";

export const TERMS = new Map([
  ["bond", "/rules#fees-and-bonds-ours"],
  ["fame", "/rules/natomon#fame-original"],
  ["item slots", "/rules/natomon-fights#building-a-deck-original"],
  ["level", "/rules/natomon-fights#challenges-in-the-battle-center"],
  ["match", "/rules/natomon-matches"],
  ["might", "/rules#might-ours"],
  ["might cap", "/rules#might-ours"],
  ["seat", "/rules#the-ladders-ours"],
  ["settlement fee", "/rules#fees-and-bonds-ours"],
  ["tier", "/rules/elementals#attributes-original"],
  ["window", "/rules/natomon-matches#stakes-and-clocks-ours"],
]);

/** Words that are no term stay plain. */
export function term(text: string): Content {
  const href = TERMS.get(text.toLowerCase());
  return href ? link(href, text, "term", { ...NEW_TAB, title: "See the rules" }) : text;
}
