// The part of the front page that comes from the chain.

import { can, deployment, get, getStats } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS, SET_NAMES } from "../lib/sets.js";
import { activity } from "../parts/activity.js";
import { cardGrid, fan } from "../parts/cards.js";
import { predecessorNotice } from "../parts/lineage.js";
import { empty } from "../parts/states.js";
import { described, link, money, panel, section } from "../parts/widgets.js";

/** @import { Card, List, SetName, Stats } from "../lib/types.js" */

/** @param {AbortSignal} signal */
export function homeFeed(signal) {
  return [
    deployment().predecessor && live(signal, () => get("deployment"), predecessorNotice),
    live(
      signal,
      async () => totals(await getStats()),
      ({ pot, ...counts }) => described("figures", { ...counts, "Tournament pot": money(pot) }),
    ),
    section(
      "Fresh from the pack",
      live(signal, () => get("cards", { sort: "-id", limit: 6 }), newest),
    ),
    h(
      "div",
      "columns",
      h("div", "stack", SET_NAMES.map(setTeaser)),
      panel("Happening now", activity(signal, {})),
    ),
  ];
}

/** @param {Stats} stats */
function totals({ cards, duels, matches, pot }) {
  const sum = (/** @type {"minted" | "for_sale"} */ figure) =>
    count(SET_NAMES.reduce((total, set) => total + cards[set][figure], 0));
  return {
    "Cards minted": sum("minted"),
    "For sale": sum("for_sale"),
    Duels: count(duels),
    Matches: can("matches") ? count(matches) : null,
    pot,
  };
}

/** @param {List<Card>} cards */
function newest({ items }) {
  return items.length > 0
    ? cardGrid(items)
    : empty("No card has been minted yet.", link("/mint", "Mint the first", "button"));
}

/** @param {SetName} set */
function setTeaser(set) {
  const { title, pitch, samples } = SETS[set];
  const text = h("div", "stack", h("h2", "", title), h("p", "muted", pitch));
  return h(
    "a",
    { class: `panel teaser ${set}`, href: `/cards?set=${set}` },
    fan(samples.map((name) => [set, name])),
    text,
  );
}
