// Choosing a set and one of its traits, for a table with a row for each of that trait's values.

import { fill, h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, SET_TRAITS, chosenSet } from "../lib/sets.js";
import { dropdown, field, tabs } from "./forms.js";

/**
 * @param {URLSearchParams} query
 * @param {() => unknown} onChange
 */
export function groupingChooser(query, onChange) {
  const set = chosenSet(query);
  const chosen = { set, by: SET_TRAITS[set].find((name) => name === query.get("by")) ?? SET_TRAITS[set][0] };
  const traitField = h("div");

  function changed() {
    rememberQuery(new URLSearchParams(chosen));
    onChange();
  }

  function drawTraits() {
    /** @type {[string, string][]} */
    const traits = SET_TRAITS[chosen.set].map((name) => [name, words(name)]);
    const chooser = dropdown(traits, chosen.by, (by) => {
      chosen.by = by;
      changed();
    });
    fill(traitField, field("By", chooser));
  }

  const sets = tabs("Set", SET_CHOICES, set, (value) => {
    Object.assign(chosen, { set: value, by: SET_TRAITS[value][0] });
    drawTraits();
    changed();
  });
  drawTraits();
  return { chosen, element: h("div", "spread grouping", sets, traitField) };
}

/** @param {{value: string | number, label?: string}} row */
export function valueName({ value, label }) {
  return label ?? words(String(value));
}
