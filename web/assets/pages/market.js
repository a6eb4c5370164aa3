// Floors and volumes by trait, and the sales behind them.

import { collectorNav } from "../browse/nav.js";
import { apiUrl, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { live } from "../lib/live.js";
import { rememberQuery } from "../lib/router.js";
import { SETS } from "../lib/sets.js";
import { button } from "../parts/forms.js";
import { groupingChooser, valueName } from "../parts/grouping.js";
import { salesView } from "../parts/sales.js";
import { empty } from "../parts/states.js";
import { heading, link, money, table } from "../parts/widgets.js";

/** @typedef {import("../lib/types.js").Schemas["TraitMarket"]} TraitMarket */

/** @type {import("../lib/router.js").Page} */
export function marketPage({ query, signal }) {
  /** The row whose sales are shown, or "" for the whole set. */
  let picked = query.get("value") ?? "";
  const { chosen, element: chooser } = groupingChooser(query, () => pick(""));
  const title = h("h2");
  const download = h("a", { class: "button small", download: "sales.csv" }, "Download CSV");
  const filter = () => ({ set: chosen.set, [chosen.by]: picked });

  /** @param {string} value */
  async function pick(value) {
    picked = value;
    rememberQuery(new URLSearchParams({ ...chosen, ...(value && { value }) }));
    await Promise.all([quotes.refresh(), sales.refresh()]);
    if (value) title.scrollIntoView({ block: "center" });
  }

  /** @param {TraitMarket} quote */
  function row(quote) {
    const value = String(quote.value);
    const offers = new URLSearchParams({
      set: chosen.set,
      [chosen.by]: value,
      for_sale: "true",
      sort: "price",
    });
    return [
      button(valueName(quote), () => pick(value === picked ? "" : value), {
        class: "small",
        "aria-pressed": String(value === picked),
      }),
      quote.floor
        ? link(`/cards?${offers}`, [
            money(quote.floor),
            h("small", "detail", `${count(quote.for_sale)} for sale`),
          ])
        : "–",
      quote.last_price ? money(quote.last_price) : "–",
      quote.count > 0 ? [money(quote.volume), h("small", "detail", `${count(quote.count)} sold`)] : "–",
    ];
  }

  const load = async () => ({ picked, ...chosen, quotes: (await get("market", chosen)).items });
  /** @type {ReturnType<typeof live>} */
  const quotes = live(signal, load, ({ quotes }) => {
    const quote = quotes.find(({ value }) => String(value) === picked);
    title.textContent = `Sales: ${quote ? valueName(quote) : SETS[chosen.set].title}`;
    download.href = apiUrl("sales.csv", filter());
    const traded = quotes.filter(({ for_sale, count }) => for_sale + count > 0);
    return traded.length > 0
      ? table(["Cards", "Floor", "Last sale", "Volume"], traded.map(row))
      : empty("No card of this set has been offered yet.", link("/sell", "Sell cards", "button"));
  });
  const sales = salesView(signal, filter, "None has been sold yet.");
  return [
    heading("Market", "The floor is the lowest price asked now. Choose a row to see its sales."),
    collectorNav("/market"),
    chooser,
    h("div", "market", quotes, h("section", "panel stack", h("div", "spread", title, download), sales)),
  ];
}
