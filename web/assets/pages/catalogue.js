// Every Natomon and Gabimon that there is, minted or not.

import { STAT_SORTS, filterPanel } from "../browse/filters.js";
import { collectorNav } from "../browse/nav.js";
import { browsing } from "../browse/query.js";
import { PAGE_SIZE, steadyResults } from "../browse/results.js";
import { getPage, getStats } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, plural } from "../lib/format.js";
import { SET_CHOICES } from "../lib/sets.js";
import { face } from "../parts/cards.js";
import { empty } from "../parts/states.js";
import { heading } from "../parts/widgets.js";
import { artUrl } from "../play.js";

/** @typedef {import("../lib/types.js").Schemas["CatalogueCard"]} Listed */

/** @type {import("../browse/filters.js").Controls} */
const CONTROLS = {
  sets: [["", "Both"], ...SET_CHOICES.filter(([set]) => set !== "elemental")],
  sorts: {
    ...STAT_SORTS,
    "": [
      ["", "Rarest"],
      ["rarity", "Commonest"],
    ],
  },
  ranges: { "": [], natomon: ["hp", "fame"] },
  flags: [["minted", "false", "Still unminted"]],
};

/** @type {import("../lib/router.js").Page} */
export async function cataloguePage({ query, signal }) {
  const { traits } = await getStats();
  const view = browsing(query, ["minted"], () => results.refresh());
  /** @returns {import("../../types/routes.js").Query<"/v1/catalogue">} */
  const params = () => ({
    sort: "-rarity",
    ...Object.fromEntries(view.filters),
    limit: PAGE_SIZE,
    total: true,
  });
  /** @type {ReturnType<typeof steadyResults>} */
  const results = steadyResults(signal, view, {
    load: (cursor) => getPage("catalogue", params(), cursor),
    key: numberOf,
    draw: ({ items, total = 0 }) =>
      items.length === 0
        ? empty("No card matches.")
        : [
            h("p", "muted", plural(total, "card")),
            h("ul", { class: "card-grid", "aria-label": "Cards" }, items.map(tile)),
          ],
  });
  const lead =
    "Every Natomon and Gabimon, minted or not. Elementals are rolled afresh, so they have no list.";
  return [
    heading("Catalogue", lead),
    collectorNav("/catalogue"),
    filterPanel(view, CONTROLS, traits),
    results,
  ];
}

/** @param {Listed} card */
function numberOf(card) {
  return card.set === "natomon" ? card.height : card.set === "gabimon" ? card.number : 0;
}

/** @param {Listed} card */
function tile(card) {
  const content = [
    face({ id: 0, image: artUrl(card.set, numberOf(card), "face") }),
    h("b", "name", card.name),
    h("small", "traits", `Rarity score ${count(card.rarity_score)}`),
    h("span", "row", card.minted ? h("small", "", `Minted as #${card.id}`) : h("span", "badge", "Unminted")),
  ];
  return h(
    "li",
    "",
    card.minted ? h("a", { class: "tile", href: `/cards/${card.id}` }, content) : h("div", "tile", content),
  );
}
