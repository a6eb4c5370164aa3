// A player: money, ratings, what waits for them, their cards and their duels.

import { get, getAccount } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, words } from "../lib/format.js";
import { outageAmong } from "../lib/health.js";
import { live } from "../lib/live.js";
import { SETS, SET_CHOICES } from "../lib/sets.js";
import { isUnderWay, leavingCards, underWay } from "../outbox/under-way.js";
import { actionButton } from "../parts/actions.js";
import { activity } from "../parts/activity.js";
import { claimButton } from "../parts/card-actions.js";
import { cardGrid, cardName, portrait } from "../parts/cards.js";
import { duelList } from "../parts/duels.js";
import { tabs } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { empty } from "../parts/states.js";
import { transact } from "../parts/transact.js";
import { parcelList } from "../parts/tray.js";
import { described, heading, link, money, panel, playerName, record, section } from "../parts/widgets.js";
import { funds } from "../play.js";
import { current } from "../wallet.js";

/** @import { Account, Card, SetName } from "../lib/types.js" */

const DUTIES = {
  accept: "invites you, and expires ",
  reveal: "needs your reveal. The deadline is ",
  close: "pays you when you close it. It ended ",
};

/** @type {import("../lib/router.js").Page} */
export async function accountPage({ id, signal }) {
  const { address } = await getAccount(id);
  const me = current();
  const mine = address === me?.address;
  // The balance of an account that is not yet mapped can be found only by its SS58 address.
  const holder = mine ? me.ss58 : address;

  async function load() {
    const sent = mine ? underWay() : [];
    const withdrawing = isUnderWay({ type: "withdraw" });
    const [indexed, latest, prizes] = await Promise.all([
      getAccount(address),
      outageAmong("node") ? null : funds(holder).catch(() => null),
      mine ? get("cards", { owner: address, has_prize: true, limit: 20 }) : { items: [] },
    ]);
    // What has been sent is listed as on its way, and no longer as something to do.
    const account = {
      ...indexed,
      credit: latest?.credit ?? indexed.credit,
      waiting: indexed.waiting.filter(
        ({ duel }) => !sent.some(({ action }) => "duel" in action && action.duel === duel.id),
      ),
      pending: indexed.pending.filter(({ id }) => !sent.some(({ request }) => request === id)),
    };
    const winners = prizes.items.filter(
      ({ id }) => !sent.some(({ action }) => "id" in action && action.id === id),
    );
    return { account, balance: latest?.balance ?? null, winners, withdrawing };
  }

  return [
    heading(playerName(address), h("code", "", address)),
    live(signal, load, ({ account, balance, winners, withdrawing }) => [
      figures(account, balance),
      mine && toDo(account, winners, withdrawing),
    ]),
    mine && panel("On its way", parcelList(underWay, signal)),
    collection(signal, address, mine),
    section(
      "Duels",
      duelList(signal, () => ({ account: address, limit: 6 }), "No duels yet."),
    ),
    panel("Activity", activity(signal, { account: address })),
  ];
}

/**
 * @param {Account} account
 * @param {string | null} balance
 */
function figures(account, balance) {
  const ratings = account.ratings.map((rating) => [
    `${SETS[rating.set].title} rating`,
    [rating.elo, h("small", "", record(rating))],
  ]);
  return described("figures", {
    Balance: balance && money(balance),
    Credit: money(account.credit),
    "Unclaimed prizes": account.unclaimed_prizes === "0" ? null : money(account.unclaimed_prizes),
    Cards: count(account.cards),
    Fame: count(account.fame),
    ...Object.fromEntries(ratings),
  });
}

/**
 * @param {Account} account
 * @param {Card[]} winners
 * @param {boolean} withdrawing
 */
function toDo({ credit, waiting, pending }, winners, withdrawing) {
  const withdraw = () => transact({ type: "withdraw" });
  const tasks = [
    ...(credit === "0" || withdrawing
      ? []
      : [[h("span", "", "You have ", money(credit), " of credit."), actionButton("Withdraw", withdraw)]]),
    ...waiting.map(({ action, deadline, duel }) => [
      h("span", "", `Duel #${duel.id} ${DUTIES[action]}`, when(deadline), "."),
      link(`/duels/${duel.id}`, "View duel", "button"),
    ]),
    ...winners.map((card) => [
      h("span", "row", portrait(card), link(`/cards/${card.id}`, cardName(card)), "won", money(card.prize)),
      claimButton(card),
    ]),
    ...pending.map(({ id, kind }) => [
      h("span", "", `${words(kind)} request #${id} waits in the queue.`),
      link(`/requests/${id}`, "Watch", "button"),
    ]),
  ];
  return (
    tasks.length > 0 &&
    panel(
      "Waiting for you",
      h(
        "ul",
        "lines",
        tasks.map((task) => h("li", "spread", task)),
      ),
    )
  );
}

/**
 * @param {AbortSignal} signal
 * @param {string} owner
 * @param {boolean} mine
 */
function collection(signal, owner, mine) {
  /** @type {SetName | ""} */
  let set = "";
  const none = () => empty("No cards here yet.", mine && link("/mint", "Mint some", "button primary"));
  /** @param {Card} card */
  const marked = (card) => ({ ...card, leaving: leavingCards().includes(card.id) });
  /** @returns {import("../../types/routes.js").Query<"/v1/cards">} */
  const filter = () => ({ owner, set, sort: "-id", limit: 18 });
  const cards = paged(signal, () => ["cards", filter()], cardGrid, none, marked);
  const chooser = tabs("Set", [["", "All"], ...SET_CHOICES], set, (value) => {
    set = value;
    void cards.refresh();
  });
  return section(
    "Collection",
    h("div", "spread", chooser, link(`/cards?owner=${owner}`, "Filter and sort in the gallery")),
    cards,
  );
}
