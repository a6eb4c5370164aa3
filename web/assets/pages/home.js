// The front page. Its top needs no chain.

import { h } from "../lib/dom.js";
import { SETS } from "../lib/sets.js";
import { onceStarted } from "../lib/startup.js";
import { fan } from "../parts/cards.js";
import { link } from "../parts/widgets.js";

/** @type {[import("../lib/types.js").SetName, string | number][]} */
const HAND = [
  ["natomon", SETS.natomon.samples[2]],
  ["elemental", SETS.elemental.samples[1]],
  ["natomon", SETS.natomon.samples[1]],
  ["gabimon", SETS.gabimon.samples[1]],
  ["gabimon", SETS.gabimon.samples[0]],
];

/** @type {import("../lib/router.js").Page} */
export function homePage({ signal }) {
  const pitch = h(
    "div",
    "stack",
    h("h1", "", "Collect monsters. ", h("em", "", "Duel on fair dice.")),
    h(
      "p",
      "muted",
      "Three card games on one Polkadot chain. Your cards are yours, no roll is known before you commit, and every fight can be replayed blow by blow.",
    ),
    h(
      "div",
      "row",
      link("/practice", "Play now", "button primary large"),
      link("/mint", "Open a pack", "button large"),
      link("/duels", "Find a duel", "button large"),
    ),
    h(
      "small",
      "",
      "Your first fight is against the bot, with a lent deck. It needs no wallet and no tokens.",
    ),
  );
  return [h("header", "hero", pitch, fan(HAND)), onceStarted(signal, (game) => game.homeFeed(signal))];
}
