// Every card, filtered and sorted. The page's query is the API's, so any view can be shared.

import { apiUrl, getStats } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, namedSet } from "../lib/sets.js";
import { cardGrid } from "../parts/cards.js";
import { button, dropdown, field, tabs } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { empty } from "../parts/states.js";
import { heading, link } from "../parts/widgets.js";

/** @typedef {[string, string][]} Choices */

/** @type {Choices} */
const SORTS = [
  ["", "Newest"],
  ["id", "Oldest"],
  ["-rarity", "Rarest"],
  ["price", "Cheapest"],
  ["-price", "Dearest"],
  ["-wins", "Most wins"],
];
/** @type {Record<string, Choices>} */
const SET_SORTS = {
  natomon: [
    ["-fame", "Most fame"],
    ["-hp", "Most HP"],
    ["-armor", "Most armor"],
    ["-level", "Highest level"],
  ],
  elemental: [
    ["-hp", "Most HP"],
    ["-attack_hundredths", "Most attack"],
  ],
  gabimon: [
    ["-bonus", "Highest bonus"],
    ["number", "Number"],
  ],
};
/** @type {Record<string, string[]>} */
const SET_FILTERS = {
  natomon: ["class", "rarity", "element", "mutation", "kind"],
  elemental: ["tier", "element"],
  gabimon: ["type", "version", "shiny", "legendary"],
};
const FLAGS = { for_sale: "For sale", has_prize: "Holds a prize" };

/** @type {import("../lib/router.js").Page} */
export async function galleryPage({ query, signal }) {
  const { traits } = await getStats();
  const filters = h("div", "panel stack");
  const download = h("a", { class: "button small", download: "cards.csv" }, "Download CSV");
  /** @returns {import("../../types/routes.js").Query<"/v1/cards">} The server refuses what a URL gets wrong. */
  const params = () => ({ sort: "-id", ...Object.fromEntries(query) });
  const none = () => empty("No card matches.", link("/mint", "Mint some", "button"));
  const results = paged(signal, () => ["cards", { limit: 36, ...params() }], cardGrid, none);

  /**
   * @param {string} name
   * @param {string} value
   */
  function change(name, value) {
    if (name === "set") {
      for (const key of [...query.keys()]) if (key !== "owner" && !(key in FLAGS)) query.delete(key);
    }
    if (value) query.set(name, value);
    else query.delete(name);
    rememberQuery(query);
    download.href = apiUrl("cards.csv", params());
    void results.refresh();
  }

  /**
   * @param {string} label
   * @param {string} name
   * @param {Choices} choices
   */
  function chooser(label, name, choices) {
    const chosen = query.get(name) ?? "";
    /** @type {Choices} A shared URL may hold a value that no choice offers. */
    const other = choices.some(([value]) => value === chosen) ? [] : [[chosen, chosen]];
    return field(
      label,
      dropdown([...choices, ...other], chosen, (value) => change(name, value)),
    );
  }

  /** @param {string} name */
  function traitChooser(name) {
    const values = traits
      .filter(({ set, trait }) => set === query.get("set") && trait === name)
      .map(({ value }) => String(value));
    return chooser(words(name), name, [
      ["", "Any"],
      ...values.map((value) => /** @type {[string, string]} */ ([value, words(value)])),
    ]);
  }

  /** @param {[string, string]} flag */
  function flagBox([name, label]) {
    const box = h("input", { type: "checkbox", checked: query.get(name) === "true" });
    box.addEventListener("change", () => change(name, box.checked ? "true" : ""));
    return h("label", "row", box, label);
  }

  /** @param {string} name */
  function changeAndRedraw(name, value = "") {
    change(name, value);
    drawFilters();
  }

  function drawFilters() {
    const set = namedSet(query) ?? "";
    const offered = SET_FILTERS[set] ?? [];
    const controlled = ["sort", ...(set ? ["set"] : []), ...offered, ...Object.keys(FLAGS)];
    const others = [...query].filter(([name]) => !controlled.includes(name));
    fill(
      filters,
      h(
        "div",
        "spread",
        tabs("Set", [["", "All"], ...SET_CHOICES], set, (value) => changeAndRedraw("set", value)),
        h("div", "spread", Object.entries(FLAGS).map(flagBox)),
      ),
      h(
        "div",
        "fields",
        chooser("Sort", "sort", [...SORTS, ...(SET_SORTS[set] ?? [])]),
        offered.map(traitChooser),
      ),
      others.length > 0 &&
        h(
          "div",
          "row",
          others.map(([name, value]) =>
            button(`${name}: ${value} ✕`, () => changeAndRedraw(name), { class: "small chip" }),
          ),
        ),
    );
  }

  download.href = apiUrl("cards.csv", params());
  drawFilters();
  return [heading("Gallery", "Every card in the game, and the market for them.", download), filters, results];
}
