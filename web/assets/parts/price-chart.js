// Sales as dots, with time across and price upwards.

import { h } from "../lib/dom.js";
import { date, plural } from "../lib/format.js";
import { exactMoney, money } from "./widgets.js";

/** @param {import("../lib/types.js").Sale[]} sales Newest first, and at least one. */
export function priceChart(sales) {
  const prices = sales.map(({ price }) => BigInt(price)).sort((a, b) => (a < b ? -1 : 1));
  const [lowest, highest] = [prices[0], prices[prices.length - 1]];
  const [first, last] = [sales[sales.length - 1].time, sales[0].time];
  const dots = sales.map(({ name, card, price, time }) =>
    h("span", {
      class: "dot",
      title: `${name} #${card}: ${exactMoney(price)}, ${date(time)}`,
      "--x": last > first ? (time - first) / (last - first) : 0.5,
      "--y": highest > 0n ? Number(price) / Number(highest) : 0,
    }),
  );
  const reading = `${plural(sales.length, "sale")}, from ${exactMoney(lowest)} to ${exactMoney(highest)}`;
  return h(
    "figure",
    { class: "price-chart", role: "img", "aria-label": reading },
    h("div", "prices", [highest, highest / 2n, 0n].map(money)),
    h("div", "plot", dots),
    h("div", "spread", h("small", "", date(first)), last > first && h("small", "", date(last))),
  );
}
