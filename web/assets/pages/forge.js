// Fusing and evolving Elementals. The contract's dry run says whether the chosen cards will do.

import { deployment, getAll } from "../lib/api.js";
import { commitmentWarnings } from "../lib/commitments.js";
import { fill, h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { navigate } from "../lib/router.js";
import { TIERS } from "../lib/sets.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton, ask, transact } from "../parts/actions.js";
import { cardBack, cardName, face } from "../parts/cards.js";
import { tabs } from "../parts/forms.js";
import { picker } from "../parts/picker.js";
import { empty } from "../parts/states.js";
import { heading, link, money } from "../parts/widgets.js";
import { current, quote } from "../wallet.js";

/** @import { Card } from "../lib/types.js" */
/** @typedef {keyof typeof RECIPES} Recipe */

const RECIPES = {
  fuse: {
    size: 2,
    rule: "Two cards of one tier with different primary elements. The new card has both elements, and an even chance of the next tier.",
  },
  evolve: {
    size: 3,
    rule: "Three cards of one tier with the same primary element. The new card is one tier higher.",
  },
};

/** @type {import("../lib/router.js").Page} */
export function forgePage({ signal }) {
  const title = heading("Forge", "Burn Elementals to roll a new one.");
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to use the forge")];

  /** @type {Recipe} */
  let recipe = "fuse";
  /** @type {Card[]} */
  let picked = [];
  const anvil = h("div", "stack");
  let shelves = picker([], toggle);

  /** @param {Card[]} cards */
  function pick(cards) {
    picked = cards.slice(-RECIPES[recipe].size);
    fill(anvil, anvilContent(recipe, picked));
    shelves.mark(picked);
  }

  /**
   * @param {Card} card
   * @param {boolean} wanted
   */
  function toggle(card, wanted) {
    pick(wanted ? [...picked, card] : picked.filter((other) => other !== card));
  }

  /** @param {Card[]} owned */
  function restock(owned) {
    const primary = (/** @type {Card} */ card) => card.elements?.[0] ?? "";
    const sorted = owned.toSorted((a, b) => primary(a).localeCompare(primary(b)));
    shelves = picker(
      TIERS.map((tier) => [words(tier), sorted.filter((card) => card.tier === tier)]),
      toggle,
    );
    pick(picked.flatMap(({ id }) => owned.find((card) => card.id === id) ?? []));
    return owned.length > 0
      ? shelves.sections
      : empty("You have no Elementals to forge.", link("/mint", "Mint some", "button primary"));
  }

  const collection = live(signal, () => getAll("cards", { owner, set: "elemental" }), restock);
  const recipes = tabs(
    "Recipe",
    [
      ["fuse", "Fusion"],
      ["evolve", "Evolution"],
    ],
    /** @type {Recipe} */ (recipe),
    (value) => {
      recipe = value;
      pick(picked);
    },
  );
  pick([]);
  return [title, h("div", "workbench elemental", collection, h("div", "panel stack", recipes, anvil))];
}

/**
 * @param {Recipe} recipe
 * @param {Card[]} picked
 */
function anvilContent(recipe, picked) {
  const { size, rule } = RECIPES[recipe];
  const inputs = Array.from({ length: size }, (_, index) =>
    picked[index] ? face(picked[index], cardName(picked[index])) : h("span", "vacancy", "+"),
  );
  const start = actionButton(words(recipe), () => confirmCraft(recipe, picked), "primary large");
  start.disabled = picked.length < size;
  return [
    h("p", "muted", rule),
    h("div", "anvil", inputs, h("b", "", "→"), cardBack()),
    h("p", "spread", h("span", "muted", "Settlement fee"), money(deployment().costs.craft)),
    start,
  ];
}

/**
 * @param {Recipe} recipe
 * @param {Card[]} cards
 */
async function confirmCraft(recipe, cards) {
  const action = { type: recipe, cards: cards.map(({ id }) => id) };
  await quote(action);
  const loss = h(
    "p",
    "",
    `${new Intl.ListFormat("en").format(cards.map(cardName))} will be burned for good.`,
  );
  ask(
    `${words(recipe)} these cards?`,
    [loss, await commitmentWarnings(cards, "If it burns")],
    "Burn them",
    async () => {
      const { request } = await transact(action, "The forge is lit.");
      navigate(`/requests/${request}`);
    },
  );
}
