// What an account's cards might fetch.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, plural, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link, money, panel } from "./widgets.js";

/** @typedef {import("../lib/types.js").Schemas["Worth"]} Worth */

/**
 * @param {AbortSignal} signal
 * @param {string} address
 */
export function worthPanel(signal, address) {
  const breakdown = h("div", "stack");
  const details = h("details", "", h("summary", "", "How it was estimated"), breakdown);
  const load = () => get(`accounts/${address}/worth`);
  const estimate = live(signal, load, ({ estimate, cards, valued, method, groups }) => {
    details.hidden = estimate === null;
    breakdown.replaceChildren(h("p", "muted", method), h("ul", "lines feed", groups.map(line)));
    return estimate === null
      ? h("p", "muted", "There is no estimate until cards like these are sold, or offered by others.")
      : h(
          "p",
          "",
          "About ",
          h("b", "", money(estimate)),
          `, for ${count(valued)} of ${plural(cards, "card")}.`,
        );
  });
  return panel("Worth", estimate, details);
}

/** @param {Worth["groups"][number]} group */
function line({ like, cards, each, basis, sales }) {
  const named = [...new URLSearchParams(like)].flatMap(([name, value]) =>
    value === "true" ? words(name) : ["false", "none"].includes(value) ? [] : words(value),
  );
  const source = basis === "sales" ? `from ${plural(sales, "sale")}` : "from the cheapest offer";
  return (
    each !== null &&
    h(
      "li",
      "",
      h("span", "", `${count(cards)} × `, link(`/cards?${like}`, named.join(" · "))),
      h("small", "", money(each), ` each, ${source}`),
    )
  );
}
