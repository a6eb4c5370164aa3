// The three packs.

import { deployment, getStats } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, duration } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS, SET_NAMES } from "../lib/sets.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { fan } from "../parts/cards.js";
import { field, form, onTyping } from "../parts/forms.js";
import { priceTag } from "../parts/price.js";
import { term } from "../parts/terms.js";
import { transact } from "../parts/transact.js";
import { bar, heading } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @import { SetName, Stats } from "../lib/types.js" */

const MOST_CARDS = 20;

/** @type {import("../lib/router.js").Page} */
export function mintPage({ signal }) {
  const gauges = SET_NAMES.map(() => h("div", "supply"));
  const supplies = live(
    signal,
    async () => (await getStats()).cards,
    (cards) => {
      SET_NAMES.forEach((set, index) => fill(gauges[index], supply(cards[set])));
      return null;
    },
  );
  return [
    heading("Mint", [
      `Pay now, and a public randomness beacon picks your cards about ${duration(Math.max(1, deployment().settings.delay))} later. `,
      ["Nobody can peek or choose. Each price includes a ", term("settlement fee"), "."],
    ]),
    !current() && signInPrompt("to mint cards"),
    h(
      "div",
      "packs",
      SET_NAMES.map((set, index) => pack(set, gauges[index])),
    ),
    supplies,
  ];
}

/** @param {Stats["cards"][SetName]} figures */
function supply({ minted, burned, supply: most }) {
  const left = most - minted + burned;
  return [bar(left / most), h("small", "", left > 0 ? `${count(left)} of ${count(most)} left` : "Sold out")];
}

/**
 * @param {SetName} set
 * @param {HTMLElement} gauge
 */
function pack(set, gauge) {
  const { title, pitch, samples } = SETS[set];
  const { mint_base, mint_per_card } = deployment().costs;
  const cards = h("input", {
    type: "number",
    min: 1,
    max: MOST_CARDS,
    value: 5,
    required: true,
  });
  const total = priceTag();
  const submit = h("button", "primary large", `Mint ${title}`);

  /** @returns {import("../play.js").Action} */
  const order = () => ({ type: "mint", set, count: cards.valueAsNumber });

  /** @param {boolean} paused */
  function showTotal(paused) {
    if (!cards.validity.valid) return total.explain(`1 to ${MOST_CARDS} cards`);
    const listed = BigInt(mint_base) + BigInt(cards.valueAsNumber) * BigInt(mint_per_card[set]);
    total.show(paused ? order() : null, listed);
  }

  onTyping(cards, showTotal);
  const element = form(
    `panel stack pack ${set}`,
    () => attempt(submit, () => transact(order())),
    fan(samples.map((name) => [set, name])),
    h("h2", "", title),
    h("p", "muted", pitch),
    gauge,
    h("div", "spread", field("How many", cards), total),
    submit,
  );
  element.ariaLabel = title;
  element.id = set;
  return element;
}
