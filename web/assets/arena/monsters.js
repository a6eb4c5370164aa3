// A monster of a fight in progress.

import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { bar } from "../parts/widgets.js";
import { artUrl } from "../play.js";

/** @import { Schemas } from "../lib/types.js" */

/** @param {Schemas["FighterView"]} monster */
export function likeness({ card }) {
  return h("img", { src: artUrl("natomon", card, "portrait"), alt: "" });
}

/** @param {string} element */
export function elementTag(element) {
  return h("span", `tag element ${element}`, words(element));
}

/** @param {{hp: number, max_hp: number}} monster */
export function healthBar({ hp, max_hp }) {
  const share = hp / max_hp;
  const gauge = bar(share);
  gauge.classList.add(share > 0.5 ? "fit" : share > 0.2 ? "hurt" : "spent");
  return gauge;
}
