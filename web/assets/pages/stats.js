// How often each trait has been minted, beside its odds.

import { get, getStats } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, percent, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { groupingChooser, valueName } from "../parts/grouping.js";
import { bar, described, heading, panel, record } from "../parts/widgets.js";

/** @import { Frequency } from "../lib/types.js" */

const LONGEST_COLUMN = 20;

/** @type {import("../lib/router.js").Page} */
export function statsPage({ query, signal }) {
  const { chosen, element: chooser } = groupingChooser(query, () => {
    void charts.refresh();
    void rates.refresh();
  });

  async function load() {
    const [{ set }, { cards, traits }] = [{ ...chosen }, await getStats()];
    return { set, totals: cards[set], traits: traits.filter((row) => row.set === set) };
  }

  const charts = live(signal, load, ({ set, totals, traits }) => {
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
      h(
        "p",
        "muted",
        "Each bar is a value's share of the minted cards that have the trait. The white mark is its odds.",
      ),
      h("div", `charts ${set}`, longLast.map(chart)),
    ];
  });
  const rates = live(signal, async () => ({ ...chosen, ...(await get("win-rates", chosen)) }), winRates);
  return [heading("Stats", "Which cards win, and which have been minted."), chooser, rates, charts];
}

/** @param {{set: string, by: string, items: import("../lib/types.js").Schemas["WinRate"][]}} rates */
function winRates({ set, by, items }) {
  const lines = items.map(
    (row) =>
      row.win_rate !== null &&
      h(
        "li",
        { title: record(row) },
        h("span", "", valueName(row)),
        bar(row.win_rate),
        h("span", "", `${percent(row.win_rate)} of ${count(row.wins + row.losses + row.draws)}`),
      ),
  );
  const element = panel(
    `Win rates by ${by}`,
    lines.some(Boolean)
      ? [
          h("p", "muted", "The share of their fights in which such cards were on the winning side."),
          h("ul", "bars", lines),
        ]
      : h("p", "muted", "No card of this set has fought yet."),
  );
  element.classList.add("long");
  return h("div", `charts ${set}`, element);
}

/** @param {Frequency[]} rows */
function isLong(rows) {
  return rows.length > LONGEST_COLUMN;
}

/** @param {Frequency[]} rows The values of one trait. */
function chart(rows) {
  const scale = Math.max(...rows.flatMap(({ minted, expected }) => [minted, expected])) || 1;
  const line = (/** @type {Frequency} */ { count: cards, minted, expected, ...row }) => {
    const reading = `${percent(minted)} of cards, against odds of ${percent(expected)}`;
    const gauge = h(
      "span",
      { class: "gauge", role: "img", "aria-label": reading, title: reading, "--mark": expected / scale },
      bar(minted / scale),
    );
    return h(
      "li",
      "",
      h("span", "", valueName(row)),
      gauge,
      h("span", "", `${count(cards)} · ${percent(minted)}`),
    );
  };
  const element = panel(words(rows[0].trait), h("ul", "bars", rows.map(line)));
  element.classList.toggle("long", isLong(rows));
  return element;
}
