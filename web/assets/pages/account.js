// A player: money, ratings, what waits for them, their cards, matches and duels.

import { can, getAccount, getAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { outageAmong } from "../lib/health.js";
import { live } from "../lib/live.js";
import { SETS, SET_CHOICES } from "../lib/sets.js";
import { busyCards, isUnderWay, leavingCards, stepUnderWay, underWay } from "../outbox/under-way.js";
import { activity } from "../parts/activity.js";
import { cardGrid } from "../parts/cards.js";
import { contestList } from "../parts/contests.js";
import { tabs } from "../parts/forms.js";
import { nameButtons } from "../parts/naming.js";
import { paged } from "../parts/pager.js";
import { playerName } from "../parts/players.js";
import { rivalryPanel } from "../parts/rivalry.js";
import { empty } from "../parts/states.js";
import { toDo } from "../parts/to-do.js";
import { tokensPanel } from "../parts/tokens.js";
import { parcelList } from "../parts/tray.js";
import { described, heading, link, money, panel, record, section } from "../parts/widgets.js";
import { worthPanel } from "../parts/worth.js";
import { funds } from "../play.js";
import { current, isDevelopment } from "../wallet.js";

/** @import { Account, Card, SetName } from "../lib/types.js" */

/** @type {import("../lib/router.js").Page} */
export async function accountPage({ id, signal }) {
  const { address } = await getAccount(id);
  const me = current();
  const mine = address === me?.address;
  // The balance of an account that is not yet mapped can be found only by its SS58 address.
  const holder = mine ? me.ss58 : address;

  async function load() {
    const sent = mine ? underWay() : [];
    const busy = busyCards();
    const withdrawing = isUnderWay({ type: "withdraw" }) || isUnderWay({ type: "withdraw_to" });
    const mayName = mine && can("names") && !isUnderWay({ type: "set_name" });
    const [indexed, latest, prizes, duels, matches] = await Promise.all([
      getAccount(address),
      outageAmong("node") ? null : funds(holder).catch(() => null),
      mine && can("claiming_prizes") ? getAll("cards", { owner: address, has_prize: true }) : [],
      mine ? getAll("duels", { account: address, status: ["open", "accepted"] }) : [],
      mine ? getAll("matches", { account: address, status: ["open", "accepted", "playing"] }) : [],
    ]);
    // What has been sent is listed as on its way, and no longer as something to do.
    const account = {
      ...indexed,
      credit: latest?.credit ?? indexed.credit,
      pending: indexed.pending.filter(({ id }) => !sent.some(({ request }) => request === id)),
    };
    const contests = [...matches, ...duels.filter(({ id }) => !stepUnderWay(id, sent))];
    const winners = prizes.filter(({ id }) => !busy.includes(id));
    return { account, balance: latest?.balance ?? null, contests, winners, withdrawing, mayName };
  }

  return [
    live(signal, load, ({ account, balance, contests, winners, withdrawing, mayName }) => [
      heading(
        playerName(address, account.name),
        h("code", "", address),
        ...(mayName ? nameButtons(account.name) : []),
      ),
      figures(account, balance),
      mine && toDo(account, contests, winners, withdrawing),
    ]),
    mine && panel("On its way", parcelList(underWay, signal)),
    me && !mine && rivalryPanel(signal, me.address, address),
    collection(signal, address, mine),
    worthPanel(signal, address),
    can("matches") &&
      section(
        "Matches",
        contestList(signal, "matches", () => ({ account: address, limit: 6 }), "No matches yet."),
      ),
    section(
      "Duels",
      contestList(signal, "duels", () => ({ account: address, limit: 6 }), "No duels yet."),
    ),
    mine && !isDevelopment(me) && tokensPanel(signal, me.ss58),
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
    "Match rating": account.match_rating && [
      account.match_rating.elo,
      h("small", "", record(account.match_rating)),
    ],
    ...Object.fromEntries(ratings),
  });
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
  /** @param {{items: Card[]}} page */
  const marked = ({ items }) => items.map((card) => ({ ...card, leaving: leavingCards().includes(card.id) }));
  /** @returns {import("../../types/routes.js").Query<"/v1/cards">} */
  const filter = () => ({ owner, set, sort: "-id", limit: 18 });
  const cards = paged(signal, () => ["cards", filter()], cardGrid, none, marked);
  const chooser = tabs("Set", [["", "All"], ...SET_CHOICES], set, (value) => {
    set = value;
    void cards.refresh();
  });
  return section(
    "Collection",
    h(
      "div",
      "spread",
      chooser,
      h(
        "div",
        "row",
        link(`/cards?owner=${owner}`, "Filter and sort in the gallery"),
        mine && link("/sell", "Sell cards", "button"),
      ),
    ),
    cards,
  );
}
