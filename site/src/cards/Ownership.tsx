// Whose a card is, and what its owner or a buyer can do with it.

import { parseRecipient } from "#play";
import { me, player } from "../accounts";
import { hasCode, record } from "../lib";
import { listingBar, sell, stopSelling } from "../market/offers";
import { Price, busyCards, transact } from "../outbox";
import { type Action, type Card, can, useGet } from "../server";
import { claimButton } from "../tournaments/prizes";
import { type Content, Facts, Panel, ask, button, exactMoney, link } from "../ui";
import { money, muted, notice, onItsWay, recipientInput, row, when } from "../ui";
import { cardLink, cardName } from "./faces";
import { asIncluded } from "./included";

const STALE_OFFER = ["listing_changed", "not_for_sale", "no_such_card", "own_card"];
const DRAW_PENDING =
  "A tournament is being drawn. No Gabimon can be bought from shortly before its dice are due until it is settled.";

export function Ownership({ indexed }: { indexed: Card }): Content {
  const card = asIncluded(indexed);
  const fights = { natomon: can("matches") && "matches", elemental: false, gabimon: "bouts" }[card.set];
  const isForged = card.made_from.length > 0;
  const { request, time } = card.minted;
  const facts = {
    Owner: card.owner ? player(card.owner) : "Nobody: it was burned in the forge",
    Price: card.price && money(card.price),
    "Unclaimed prize": card.prize === "0" ? null : money(card.prize),
    [fights ? `Duels and ${fights}` : "Duels"]: record(card.record),
    [isForged ? "Forged" : "Minted"]: request === null ? null : link(`/requests/${request}`, when(time)),
    "Copied to this game": request === null ? when(time) : null,
    Became: card.became && cardLink(card.became),
    "Made from": isForged ? <span class="row">{card.made_from.map(cardLink)}</span> : null,
  };
  const actions = !card.burned && <Actions card={card} hasMoved={card.owner !== indexed.owner} />;
  return <Panel title="Ownership">{[<Facts of={facts} />, actions]}</Panel>;
}

function Actions({ card, hasMoved }: { card: Card; hasMoved: boolean }): Content {
  const { price } = card;
  const mayBeHeldUp = can("listing_gabimon") && card.set === "gabimon" && price !== null;
  const draws = useGet("/v1/tournaments", mayBeHeldUp ? { limit: 1 } : null);
  if (busyCards().includes(card.id)) return onItsWay("Your transaction for this card is on its way.");
  if (hasMoved) return onItsWay("This card has just left its last owner. That is not final yet.");
  if (card.owner !== me.value?.address) {
    const isHeldUp = draws.data?.items.at(0)?.status === "pending";
    const purchase = price !== null && button("Buy", () => buy(card, price), "primary");
    return [isHeldUp && notice(DRAW_PENDING), purchase && row(purchase)];
  }
  const barred = listingBar([card]);
  return [
    barred,
    <div class="row">
      {card.prize !== "0" && claimButton([card])}
      {!barred && button(price === null ? "Sell" : "Change price", () => sell([card]))}
      {price !== null && button("Stop selling", () => stopSelling([card]))}
      {button("Transfer", () => transfer(card))}
    </div>,
  ];
}

function buy(card: Card, price: string): void {
  const { id, prize, wear } = card;
  const action: Action = { type: "buy", id, price, prize, wear };
  const terms = {
    Price: exactMoney(price),
    "Comes with a prize of": prize === "0" ? null : exactMoney(prize),
    "Fights left": "durability_left" in card ? card.durability_left : null,
  };
  const promise = muted("If any of this changes first, the purchase is refused.");
  const content = [<Facts of={terms} />, <Price action={action} listed={price} />, promise];
  const dialog = ask(`Buy ${cardName(card)}`, content, "Pay", (cancelled) =>
    transact(action, cancelled).catch((error: unknown) => {
      // These terms can never be paid now. The page shows any new ones.
      if (hasCode(error, ...STALE_OFFER)) dialog.abort();
      throw error;
    }),
  );
}

function transfer(card: Card): void {
  const prize = `Its unclaimed prize of ${exactMoney(card.prize)} goes with it. Claim that first to keep it.`;
  const content = [recipientInput, muted("A transfer can't be undone."), card.prize !== "0" && notice(prize)];
  ask(`Transfer ${cardName(card)}`, content, "Send card", (cancelled, { to }) =>
    transact({ type: "transfer", id: card.id, to: parseRecipient(to) }, cancelled),
  );
}
