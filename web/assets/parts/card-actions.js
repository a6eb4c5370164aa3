// What can be done with one card, by its owner or by a buyer.

import { h } from "../lib/dom.js";
import { refreshAll } from "../lib/live.js";
import { hasCode } from "../play.js";
import { current } from "../wallet.js";
import { parseRecipient } from "../wasm/play.js";
import { actionButton } from "./actions.js";
import { cardName } from "./cards.js";
import { ask } from "./dialogs.js";
import { addressInput, field } from "./forms.js";
import { listingBar, sell, stopSelling } from "./offers.js";
import { priceTag } from "./price.js";
import { claimButton } from "./prizes.js";
import { transact } from "./transact.js";
import { described, exactMoney } from "./widgets.js";

/** @import { Card } from "../lib/types.js" */

const STALE_OFFER = ["listing_changed", "not_for_sale", "no_such_card", "own_card"];
const DRAW_PENDING =
  "A tournament is being drawn. No Gabimon can be bought from shortly before its dice are due until it is settled.";

/**
 * @param {Card} card
 * @param {boolean} heldUp Whether a pending draw may stop its sale.
 */
export function cardActions(card, heldUp) {
  const { price } = card;
  const forSale = price !== null;
  if (!card.owner || card.owner !== current()?.address) {
    const purchase = forSale && actionButton("Buy", () => buy(card, price));
    return purchase && [heldUp && h("p", "notice", DRAW_PENDING), h("div", "row", purchase)];
  }
  const barred = listingBar([card]);
  return [
    barred,
    h(
      "div",
      "row",
      card.prize !== "0" && claimButton([card]),
      !barred && actionButton(forSale ? "Change price" : "Sell", () => sell([card]), ""),
      forSale && actionButton("Stop selling", () => stopSelling([card]), ""),
      actionButton("Transfer", () => transfer(card), ""),
    ),
  ];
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
  /** @type {HTMLDialogElement} */
  const dialog = ask(`Buy ${cardName(card)}`, [terms, total, promise], "Pay", (cancelled) =>
    transact(action, cancelled).catch((error) => {
      // These terms can never be paid now. The page will show any new ones.
      if (STALE_OFFER.some((code) => hasCode(error, code))) dialog.close();
      refreshAll();
      throw error;
    }),
  );
}

/** @param {Card} card */
function transfer(card) {
  const to = addressInput();
  to.required = true;
  const content = [
    field("Recipient", to),
    h("p", "muted", "A transfer can't be undone."),
    card.prize !== "0" &&
      h(
        "p",
        "notice",
        `Its unclaimed prize of ${exactMoney(card.prize)} goes with it. Claim that first to keep it.`,
      ),
  ];
  ask(`Transfer ${cardName(card)}`, content, "Send card", (cancelled) =>
    transact({ type: "transfer", id: card.id, to: parseRecipient(to.value) }, cancelled),
  );
}
