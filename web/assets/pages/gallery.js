// Every card, filtered and sorted. The page's query is the API's.

import { STAT_SORTS, filterPanel } from "../browse/filters.js";
import { collectorNav } from "../browse/nav.js";
import { browsing } from "../browse/query.js";
import { PAGE_SIZE, steadyResults } from "../browse/results.js";
import { apiUrl, can, getPage, getStats } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { SET_CHOICES } from "../lib/sets.js";
import { cardGrid } from "../parts/cards.js";
import { empty } from "../parts/states.js";
import { heading, link } from "../parts/widgets.js";

/** @type {import("../browse/filters.js").Controls} */
const CONTROLS = {
  sets: [["", "All"], ...SET_CHOICES],
  sorts: {
    ...STAT_SORTS,
    "": [
      ["", "Newest"],
      ["id", "Oldest"],
      ["-rarity", "Rarest"],
      ["price", "Cheapest for sale"],
      ["-price", "Dearest for sale"],
      ["-wins", "Most wins"],
    ],
    natomon: [...STAT_SORTS.natomon, ["-level", "Highest level"]],
  },
  ranges: { "": ["price"], natomon: ["hp", "fame", "level"], elemental: ["hp"] },
  flags: [["for_sale", "true", "For sale"]],
};
/** @type {typeof CONTROLS.flags[number]} Only an older game's cards hold prizes. */
const PRIZE_FLAG = ["has_prize", "true", "Holds a prize"];
/** The numbers that only some cards of a set have. */
const PARTIAL = ["hp", "armor", "fame", "level"];

/** @type {import("../lib/router.js").Page} */
export async function galleryPage({ query, signal }) {
  const { traits } = await getStats();
  const view = browsing(query, ["since", "until"], () => {
    download.href = apiUrl("cards.csv", params());
    return results.refresh();
  });
  /** @returns {import("../../types/routes.js").Query<"/v1/cards">} The server refuses what a URL gets wrong. */
  const params = () => ({ sort: "-id", ...Object.fromEntries(view.filters) });
  const download = h("a", { class: "button small", download: "cards.csv" }, "Download CSV");
  download.href = apiUrl("cards.csv", params());
  /** @type {ReturnType<typeof steadyResults>} */
  const results = steadyResults(signal, view, {
    load: (cursor) => getPage("cards", { ...params(), limit: PAGE_SIZE }, cursor),
    key: ({ id }) => id,
    draw: ({ items }) => [
      leftOut(view.filters) && h("p", "muted", leftOut(view.filters)),
      items.length > 0 ? cardGrid(items) : empty("No card matches.", link("/mint", "Mint some", "button")),
    ],
  });
  return [
    heading("Gallery", "Every card in the game, and those that are for sale.", download),
    collectorNav("/cards"),
    filterPanel(
      view,
      { ...CONTROLS, flags: [...CONTROLS.flags, ...(can("claiming_prizes") ? [PRIZE_FLAG] : [])] },
      traits,
    ),
    results,
  ];
}

/**
 * What a sort or a range hides, where no filter says so.
 * @param {ReadonlyMap<string, string>} filters
 */
function leftOut(filters) {
  const sort = filters.get("sort")?.replace(/^-/, "") ?? "";
  const needsPrice = sort === "price" || filters.has("min_price") || filters.has("max_price");
  if (needsPrice && !filters.has("for_sale"))
    return "Cards that are not for sale have no price, and are left out.";
  const isPartial = PARTIAL.includes(sort) && filters.get("set") !== "elemental";
  return isPartial ? `${words(sort)} is not a stat of every card. Those without it are left out.` : null;
}
