// How often each trait has been minted, beside its odds.

import { getStats } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, percent, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, chosenSet } from "../lib/sets.js";
import { tabs } from "../parts/forms.js";
import { bar, described, heading, panel } from "../parts/widgets.js";

/** @import { Frequency } from "../lib/types.js" */

const LONGEST_COLUMN = 20;

/** @type {import("../lib/router.js").Page} */
export function statsPage({ query, signal }) {
  let set = chosenSet(query);

  async function load() {
    const { cards, traits } = await getStats();
    return { set, totals: cards[set], traits: traits.filter((row) => row.set === set) };
  }

  const charts = live(signal, load, ({ totals, traits }) => {
    const names = [...new Set(traits.map(({ trait }) => trait))];
    const groups = names.map((name) => traits.filter(({ trait }) => trait === name));
    const longLast = groups.toSorted((a, b) => Number(isLong(a)) - Number(isLong(b)));
    return [
      described("figures", {
        Minted: count(totals.minted),
        "Most that can exist": count(totals.supply),
        Burned: count(totals.burned),
        "For sale": count(totals.for_sale),
      }),
      h("div", `charts ${set}`, longLast.map(chart)),
    ];
  });
  const chooser = tabs("Set", SET_CHOICES, set, (value) => {
    set = value;
    rememberQuery(new URLSearchParams({ set }));
    void charts.refresh();
  });
  return [
    heading("Stats", "Each bar is a trait's share of the cards minted so far. The white mark is its odds."),
    chooser,
    charts,
  ];
}

/** @param {Frequency[]} rows */
function isLong(rows) {
  return rows.length > LONGEST_COLUMN;
}

/** @param {Frequency[]} rows The values of one trait. */
function chart(rows) {
  const scale = Math.max(...rows.flatMap(({ minted, expected }) => [minted, expected])) || 1;
  const line = (/** @type {Frequency} */ { value, label, count: cards, minted, expected }) => {
    const reading = `${percent(minted)} of cards, against odds of ${percent(expected)}`;
    const gauge = h(
      "span",
      { class: "gauge", role: "img", "aria-label": reading, title: reading, "--mark": expected / scale },
      bar(minted / scale),
    );
    return h(
      "li",
      "",
      h("span", "", label ?? words(String(value))),
      gauge,
      h("span", "", `${count(cards)} · ${percent(minted)}`),
    );
  };
  const element = panel(words(rows[0].trait), h("ul", "bars", rows.map(line)));
  element.classList.toggle("long", isLong(rows));
  return element;
}
