// What a player's Elementals can be fused or evolved into.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { leavingCards } from "../outbox/under-way.js";
import { button } from "./forms.js";
import { panel } from "./widgets.js";

/** @import { Craft } from "../lib/types.js" */

/**
 * @param {AbortSignal} signal
 * @param {string} owner
 * @param {(recipe: Craft["recipe"], cards: number[]) => void} choose It is given the weakest cards that would do.
 */
export function craftList(signal, owner, choose) {
  async function load() {
    const { items } = await get(`accounts/${owner}/forge`);
    const leaving = leavingCards();
    const staying = (/** @type {Craft["inputs"][number]} */ input) => ({
      ...input,
      cards: input.cards.filter((id) => !leaving.includes(id)),
    });
    return items
      .map((craft) => ({ ...craft, inputs: craft.inputs.map(staying) }))
      .filter(({ inputs }) => inputs.every(({ cards, count }) => cards.length >= count));
  }

  /** @param {Craft} craft */
  function line({ recipe, tier, inputs, odds }) {
    const needs = inputs
      .map(({ count, element }) => `${count > 1 ? `${count} ` : ""}${words(element)}`)
      .join(" + ");
    const name = `${words(recipe)} ${words(tier)}: ${needs}`;
    const gives = odds.map(({ tier, percent }) => `${percent}% ${words(tier)}`).join(", ");
    const weakest = inputs.flatMap(({ cards, count }) => cards.slice(0, count));
    return h(
      "li",
      "spread",
      h("span", "", name, h("small", "detail", `Gives ${gives}`)),
      button("Pick", () => choose(recipe, weakest), {
        class: "small",
        "aria-label": `Pick cards to ${name}`,
      }),
    );
  }

  const none =
    "Nothing yet: you need two cards of one tier with different primary elements, or three with the same.";
  return panel(
    "What you can make",
    live(signal, load, (crafts) =>
      crafts.length > 0 ? h("ul", "lines crafts", crafts.map(line)) : h("p", "muted", none),
    ),
  );
}
