// Offering several cards at one price, and withdrawing offers.

import { getAll } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SET_CHOICES } from "../lib/sets.js";
import { busyCards } from "../outbox/under-way.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { badges } from "../parts/cards.js";
import { listingBar, sell, stopSelling } from "../parts/offers.js";
import { picker } from "../parts/picker.js";
import { empty } from "../parts/states.js";
import { heading, link, panel } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @import { Card } from "../lib/types.js" */

/** @param {Card} card */
const isOffered = ({ price }) => price !== null;

/** @type {import("../lib/router.js").Page} */
export function sellPage({ signal }) {
  const title = heading("Sell cards", "Offer several cards at one price, or take them off the market.");
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to sell cards")];

  /** @type {Card[]} */
  let owned = [];
  /** @type {Card[]} */
  let picked = [];
  let shelves = picker([], toggle);
  const controls = h("div", "stack");

  /** @param {Card[]} cards */
  function pick(cards) {
    picked = cards;
    shelves.mark(picked);
    fill(controls, choices(picked, owned.filter(isOffered)));
  }

  /**
   * @param {Card} card
   * @param {boolean} wanted
   */
  function toggle(card, wanted) {
    pick(wanted ? [...picked, card] : picked.filter((other) => other !== card));
  }

  async function load() {
    const busy = busyCards();
    const cards = await getAll("cards", { owner, sort: "-id" });
    const free = cards.filter(({ id }) => !busy.includes(id));
    return { free, held: cards.length - free.length };
  }

  /** @param {Awaited<ReturnType<typeof load>>} stock */
  function restock({ free, held }) {
    owned = free;
    /** @type {[string, Card[]][]} */
    const bySet = SET_CHOICES.map(([set, name]) => [
      name,
      free.filter((card) => card.set === set && !isOffered(card)),
    ]);
    shelves = picker([["For sale", free.filter(isOffered)], ...bySet], toggle, badges);
    pick(picked.flatMap(({ id }) => free.find((card) => card.id === id) ?? []));
    if (free.length + held === 0)
      return empty("You have no cards to sell.", link("/mint", "Mint some", "button primary"));
    const note = `Not shown: ${plural(held, "card")} with a transaction on its way.`;
    return [held > 0 && h("p", "notice", note), shelves.sections];
  }

  return [title, h("div", "workbench", live(signal, load, restock), panel("Your choice", controls))];
}

/**
 * @param {Card[]} picked
 * @param {Card[]} offered All that are for sale.
 */
function choices(picked, offered) {
  const unwanted = picked.filter(isOffered);
  const stop = (/** @type {Card[]} */ cards, /** @type {string} */ which) =>
    cards.length > 0 && actionButton(`Stop selling ${which}`, () => stopSelling(cards), "");
  const status =
    picked.length > 0 ? `${plural(picked.length, "card")} picked.` : "Pick cards on the shelves.";
  return [
    h("p", { class: "muted", role: "status" }, status),
    picked.length > 0 &&
      !listingBar(picked) &&
      actionButton(`Sell ${plural(picked.length, "card")}`, () => sell(picked)),
    stop(unwanted, plural(unwanted.length, "card")),
    stop(offered, "all"),
    listingBar([...picked, ...offered]),
  ];
}
