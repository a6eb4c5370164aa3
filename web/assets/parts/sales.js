// What some cards have sold for: a chart, and a list.

import { get } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { paged } from "./pager.js";
import { player } from "./players.js";
import { priceChart } from "./price-chart.js";
import { empty } from "./states.js";
import { link, money } from "./widgets.js";

const CHARTED = 100;
const LISTED = 8;

/**
 * @param {AbortSignal} signal
 * @param {() => import("../../types/routes.js").Query<"/v1/sales">} filter Call `refresh` when it changes.
 * @param {string} whenEmpty
 */
export function salesView(signal, filter, whenEmpty) {
  const chart = live(
    signal,
    async () => (await get("sales", { ...filter(), limit: CHARTED })).items,
    (sales) => sales.length > 1 && priceChart(sales),
  );
  const list = paged(
    signal,
    () => ["sales", { ...filter(), limit: LISTED }],
    (sales) => h("ol", { class: "lines feed", "aria-label": "Sales" }, sales.map(line)),
    () => empty(whenEmpty),
  );
  const refresh = () => Promise.all([chart.refresh(), list.refresh()]);
  return Object.assign(h("div", "stack", chart, list), { refresh });
}

/** @param {import("../lib/types.js").Sale} sale */
function line({ card, name, price, buyer, time }) {
  const told = [
    link(`/cards/${card}`, `${name} #${card}`),
    " went to ",
    player(buyer),
    " for ",
    money(price),
  ];
  return h("li", "", h("span", "", told), h("small", "", when(time)));
}
