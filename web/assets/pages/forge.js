// Fusing and evolving Elementals.

import { deployment, getAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { sentence, words } from "../lib/format.js";
import { live } from "../lib/live.js";
import { TIERS } from "../lib/sets.js";
import { leavingCards } from "../outbox/under-way.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton, complain } from "../parts/actions.js";
import { badges, cardBack, cardName, face } from "../parts/cards.js";
import { craftList } from "../parts/crafts.js";
import { ask } from "../parts/dialogs.js";
import { tabs } from "../parts/forms.js";
import { picker } from "../parts/picker.js";
import { priceTag } from "../parts/price.js";
import { empty } from "../parts/states.js";
import { term } from "../parts/terms.js";
import { transact } from "../parts/transact.js";
import { heading, link } from "../parts/widgets.js";
import { hasCode, quote } from "../play.js";
import { current, signedIn } from "../wallet.js";
import { forgeOutlook } from "../wasm/play.js";

/** @import { Card } from "../lib/types.js" */
/** @typedef {keyof typeof RECIPES} Recipe */

const RECIPES = {
  fuse: {
    size: 2,
    rule: "Two cards of one tier with different primary elements. The first that you pick sets the new card's primary.",
  },
  evolve: {
    size: 3,
    rule: "Three cards of one tier, below Legendary, with the same primary element.",
  },
};

/** @type {[Recipe, string][]} */
const RECIPE_NAMES = [
  ["fuse", "Fusion"],
  ["evolve", "Evolution"],
];

/** @type {import("../lib/router.js").Page} */
export function forgePage({ signal }) {
  const title = heading("Forge", ["Burn Elementals of one ", term("tier"), " to roll a new one."]);
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to use the forge")];

  /** @type {Recipe} */
  let recipe = "fuse";
  /** @type {Card[]} */
  let picked = [];
  /** @type {Card[]} */
  let stock = [];
  const recipes = h("div");
  const anvil = h("div", "stack");
  let shelves = picker([], toggle, face);

  /** @param {Card[]} cards */
  function pick(cards) {
    picked = cards.slice(0, RECIPES[recipe].size);
    fill(anvil, anvilContent(recipe, picked));
    shelves.mark(picked);
  }

  /**
   * @param {Card} card
   * @param {boolean} wanted
   */
  function toggle(card, wanted) {
    const { size } = RECIPES[recipe];
    if (wanted && picked.length === size) complain(`This takes ${size} cards. Put one back first.`);
    else pick(wanted ? [...picked, card] : picked.filter((other) => other !== card));
  }

  /** @param {Card[]} owned */
  function restock(owned) {
    stock = owned;
    const primary = (/** @type {Card} */ card) => (card.set === "elemental" ? card.elements[0] : "");
    const sorted = owned.toSorted((a, b) => primary(a).localeCompare(primary(b)));
    shelves = picker(
      TIERS.map((tier) => [
        words(tier),
        sorted.filter((card) => card.set === "elemental" && card.tier === tier),
      ]),
      toggle,
      badges,
    );
    pick(picked.flatMap(({ id }) => owned.find((card) => card.id === id) ?? []));
    return owned.length > 0
      ? shelves.sections
      : empty("You have no Elementals to forge.", link("/mint#elemental", "Mint some", "button primary"));
  }

  async function load() {
    const leaving = leavingCards();
    return (await getAll("cards", { owner, set: "elemental" })).filter(({ id }) => !leaving.includes(id));
  }

  /**
   * @param {Recipe} chosen
   * @param {Card[]} cards
   */
  function prepare(chosen, cards) {
    recipe = chosen;
    fill(
      recipes,
      tabs("Recipe", RECIPE_NAMES, recipe, (value) => prepare(value, picked)),
    );
    pick(cards);
  }

  const crafts = craftList(signal, owner, (chosen, ids) => {
    prepare(
      chosen,
      ids.flatMap((id) => stock.find((card) => card.id === id) ?? []),
    );
    anvil.scrollIntoView({ block: "nearest" });
  });
  const cards = h("div", "stack wide", crafts, live(signal, load, restock));
  prepare(recipe, []);
  return [title, h("div", "workbench forge elemental", h("div", "panel stack", recipes, anvil), cards)];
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
  const verdict = picked.length === size ? judge(picked) : null;
  start.disabled = !verdict?.isLegal;
  return [
    h("div", "anvil", inputs, h("b", "", "→"), cardBack()),
    h("p", verdict?.isLegal === false ? "notice bad" : "muted", verdict?.text ?? rule),
    saleWarning(picked),
    craftPrice(start.disabled ? null : craft(recipe, picked)),
    start,
  ];
}

/** @param {Card[]} cards */
function judge(cards) {
  try {
    return { isLegal: true, text: forgeOutlook(cards.map(({ encoded }) => encoded)) };
  } catch (error) {
    return { isLegal: false, text: sentence(error) };
  }
}

/** @param {Card[]} cards */
function saleWarning(cards) {
  const offered = cards.filter(({ price }) => price !== null);
  return offered.map((card) => h("p", "notice", `${cardName(card)} is on sale. Burning it ends the offer.`));
}

/**
 * @param {Recipe} recipe
 * @param {Card[]} cards
 */
function craft(recipe, cards) {
  return { type: recipe, cards: cards.map(({ id }) => id) };
}

/** @param {import("../play.js").Action | null} action */
function craftPrice(action) {
  const price = priceTag();
  price.show(action, deployment().costs.craft);
  return price;
}

/**
 * @param {Recipe} recipe
 * @param {Card[]} cards
 */
async function confirmCraft(recipe, cards) {
  const action = craft(recipe, cards);
  await quote(signedIn().ss58, action).catch((error) => {
    // Sending maps the account first, and then has the cards judged again.
    if (!hasCode(error, "unmapped")) throw error;
  });
  const loss = h(
    "p",
    "",
    `${new Intl.ListFormat("en").format(cards.map(cardName))} will be burned for good.`,
  );
  ask(
    `${words(recipe)} these cards?`,
    [loss, h("p", "muted", judge(cards).text), saleWarning(cards), craftPrice(action)],
    "Burn them",
    (cancelled) => transact(action, cancelled),
  );
}
