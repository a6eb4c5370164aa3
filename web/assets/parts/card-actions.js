// Buying, selling, transferring and claiming.

import { deployment } from "../lib/api.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h } from "../lib/dom.js";
import { parseTokens } from "../lib/format.js";
import { current } from "../wallet.js";
import { formatAmount, parseAddress } from "../wasm/play.js";
import { actionButton } from "./actions.js";
import { cardName } from "./cards.js";
import { ask } from "./dialogs.js";
import { addressInput, amountField, field } from "./forms.js";
import { priceTag } from "./price.js";
import { transact } from "./transact.js";
import { described, exactMoney } from "./widgets.js";

/** @import { Card } from "../lib/types.js" */

/** @param {Card} card */
export function cardActions(card) {
  const { price } = card;
  const forSale = price !== null;
  if (!card.owner || card.owner !== current()?.address)
    return (
      forSale &&
      h(
        "div",
        "row",
        actionButton("Buy", () => buy(card, price)),
      )
    );
  const unsell = () => transact({ type: "offer", id: card.id, price: null });
  return h(
    "div",
    "row",
    card.prize !== "0" && claimButton(card),
    actionButton(forSale ? "Change price" : "Sell", () => sell(card), ""),
    forSale && actionButton("Stop selling", unsell, ""),
    actionButton("Transfer", () => transfer(card), ""),
  );
}

/** @param {Card} card */
export function claimButton({ id }) {
  return actionButton("Claim prize", () => transact({ type: "claim", id }));
}

/**
 * @param {Card} card
 * @param {string} price
 */
function buy(card, price) {
  const { id, prize, wear } = card;
  const terms = described("facts", {
    Price: exactMoney(price),
    "Comes with a prize of": prize === "0" ? null : exactMoney(prize),
    "Fights left": "durability_left" in card ? card.durability_left : null,
  });
  const promise = h("p", "muted", "If any of this changes first, the purchase is refused.");
  /** @type {import("../play.js").Action} */
  const action = { type: "buy", id, price, prize, wear };
  const total = priceTag();
  total.show(action, price);
  ask(`Buy ${cardName(card)}`, [terms, total, promise], "Pay", (cancelled) => transact(action, cancelled));
}

/** @param {Card} card */
async function sell(card) {
  const price = amountField("Price", card.price ? formatAmount(card.price) : "");
  const royalty = h(
    "p",
    "muted",
    `A sale adds the price to your credit, less a ${deployment().settings.royalty_bp / 100}% royalty.`,
  );
  const content = [price.field, royalty, await partingWarnings(card)];
  ask(`Sell ${cardName(card)}`, content, "Offer for sale", (cancelled) =>
    transact({ type: "offer", id: card.id, price: parseTokens(price.input.value) }, cancelled),
  );
}

/** @param {Card} card */
async function transfer(card) {
  const to = addressInput();
  to.required = true;
  const content = [
    field("Recipient", to),
    h("p", "muted", "A transfer can't be undone."),
    await partingWarnings(card),
  ];
  ask(`Transfer ${cardName(card)}`, content, "Send card", (cancelled) =>
    transact({ type: "transfer", id: card.id, to: parseAddress(to.value) }, cancelled),
  );
}

/** @param {Card} card */
async function partingWarnings(card) {
  const prize =
    card.prize !== "0" &&
    h(
      "p",
      "notice",
      `Its unclaimed prize of ${exactMoney(card.prize)} goes with it. Claim that first to keep it.`,
    );
  return [prize, await sealedWarnings({ part: [card.id] }, [card])];
}
