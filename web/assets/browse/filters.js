// The controls of a list of cards.

import { deployment } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { parseTokens, sentence, words } from "../lib/format.js";
import { SET_NAMES, SET_TRAITS } from "../lib/sets.js";
import { button, dropdown, field, onTyping, tabs } from "../parts/forms.js";
import { valueName } from "../parts/grouping.js";
import { formatAmount } from "../wasm/play.js";

/** @typedef {[string, string][]} Choices */

/**
 * @typedef {object} Controls What a list offers. Sorts and ranges are by set, with "" for every set.
 * @property {Choices} sets
 * @property {Record<string, Choices>} sorts
 * @property {Record<string, string[]>} ranges
 * @property {[name: string, value: string, label: string][]} flags
 */

/** @type {Record<string, Choices>} */
export const STAT_SORTS = {
  natomon: [
    ["-fame", "Most fame"],
    ["-hp", "Most HP"],
    ["-armor", "Most armor"],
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
/** On a narrower screen, open filters would push every card out of sight. */
const WIDE = matchMedia("(width >= 40rem)");
/** They mean the same in every set, so a change of set keeps them. */
const SHARED = ["owner", "q", "min_price", "max_price", "since", "until"];

/**
 * @param {import("./query.js").Browsing} browsing
 * @param {Controls} controls
 * @param {import("../lib/types.js").Frequency[]} traits
 */
export function filterPanel({ filters, change }, { sets, sorts, ranges, flags }, traits) {
  const panel = h("search", "panel stack");
  const chosenSet = () => SET_NAMES.find((set) => set === filters.get("set"));

  /**
   * @param {string} label
   * @param {string} name
   * @param {Choices} choices
   */
  function chooser(label, name, choices) {
    const chosen = filters.get(name) ?? "";
    /** @type {Choices} A shared URL may hold a value that no choice offers. */
    const other = choices.some(([value]) => value === chosen) ? [] : [[chosen, chosen]];
    return field(
      label,
      dropdown([...choices, ...other], chosen, (value) => change({ [name]: value })),
    );
  }

  /** @param {string} name */
  function traitChooser(name) {
    /** @type {Choices} */
    const values = traits
      .filter(({ set, trait }) => set === chosenSet() && trait === name)
      .map((row) => [String(row.value), valueName(row)]);
    return chooser(words(name), name, [["", "Any"], ...values]);
  }

  /** @param {Controls["flags"][number]} flag */
  function flagBox([name, value, label]) {
    const box = h("input", { type: "checkbox", checked: filters.get(name) === value });
    box.addEventListener("change", () => change({ [name]: box.checked ? value : "" }));
    return h("label", "row", box, label);
  }

  function searchBox() {
    const input = h("input", { type: "search", maxlength: 50, value: filters.get("q"), placeholder: "Name" });
    onPause(input, () => change({ q: input.value.trim() }, "q"));
    return field("Search", input);
  }

  /** @param {string} name */
  function range(name) {
    const isPrice = name === "price";
    const problem = h("small", { class: "bad", role: "alert" });
    const ends = Object.entries({ min: "From", max: "To" }).map(([end, hint]) => {
      const [filter, given] = [`${end}_${name}`, filters.get(`${end}_${name}`)];
      const input = h("input", {
        inputmode: isPrice ? "decimal" : "numeric",
        placeholder: hint,
        "aria-label": `${words(name)} ${hint.toLowerCase()}`,
        value: isPrice && given && /^\d{1,38}$/.test(given) ? formatAmount(given) : given,
      });
      onPause(input, () => {
        try {
          const text = input.value.trim();
          change({ [filter]: text && (isPrice ? parseTokens(text) : wholeNumber(text)) }, filter);
          problem.textContent = "";
        } catch (error) {
          problem.textContent = sentence(error);
        }
      });
      return input;
    });
    const title = isPrice ? `Price (${deployment().token.symbol})` : words(name);
    return h("fieldset", "range", h("legend", "", title), h("div", "", ends), problem);
  }

  /** @param {string} set */
  function changeSet(set) {
    const kept = [...SHARED, ...flags.map(([name]) => name)];
    const dropped = [...filters.keys()].filter((name) => !kept.includes(name));
    change({ ...Object.fromEntries(dropped.map((name) => [name, ""])), set });
    draw();
  }

  /** @param {[string, string]} filter One that has no control. */
  function chip([name, value]) {
    const remove = () => {
      change({ [name]: "" });
      draw();
    };
    return button(`${name}: ${value} ✕`, remove, { class: "small chip" });
  }

  function draw() {
    const set = chosenSet();
    const offered = set ? SET_TRAITS[set] : [];
    const ranged = [...(set ? (ranges[set] ?? []) : []), ...ranges[""]];
    const finer = [...offered.map(traitChooser), ...ranged.map(range)];
    const finerNames = [...offered, ...ranged.flatMap((name) => [`min_${name}`, `max_${name}`])];
    const isNarrowed = finerNames.some((name) => filters.has(name));
    const controlled = [
      ...["sort", "q", ...(set ? ["set"] : []), ...finerNames],
      ...flags.filter(([name, value]) => filters.get(name) === value).map(([name]) => name),
    ];
    const others = [...filters].filter(([name]) => !controlled.includes(name));
    fill(
      panel,
      h("div", "spread", tabs("Set", sets, set ?? "", changeSet), h("div", "spread", flags.map(flagBox))),
      h(
        "div",
        "fields",
        searchBox(),
        chooser("Sort", "sort", [...sorts[""], ...(set ? (sorts[set] ?? []) : [])]),
      ),
      finer.length > 0 &&
        h(
          "details",
          { open: isNarrowed || WIDE.matches },
          h("summary", "", "Filters"),
          h("div", "fields", finer),
        ),
      others.length > 0 && h("div", "row", others.map(chip)),
    );
  }

  draw();
  return panel;
}

/**
 * Calls `act` when typing pauses, unless the field has left the page by then.
 * @param {HTMLInputElement} input
 * @param {() => void} act
 */
function onPause(input, act) {
  onTyping(input, (paused) => paused && input.isConnected && act());
}

/** @param {string} text */
function wholeNumber(text) {
  if (!/^\d{1,9}$/.test(text)) throw new Error("Give a whole number.");
  return text;
}
