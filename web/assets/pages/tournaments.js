// The next tournament's pot, and the past ones.

import { can, deployment, getStats, isDrawPending } from "../lib/api.js";
import { now, when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, parseTokens, plural, sentence } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS } from "../lib/sets.js";
import { isUnderWay } from "../outbox/under-way.js";
import { fan } from "../parts/cards.js";
import { gabimonLink } from "../parts/bouts.js";
import { ask } from "../parts/dialogs.js";
import { amountField, button, onTyping } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { priceTag } from "../parts/price.js";
import { empty } from "../parts/states.js";
import { transact } from "../parts/transact.js";
import { described, exactMoney, heading, link, money, section, table } from "../parts/widgets.js";
import { potAfterDraw } from "../wasm/play.js";

/** @type {import("../lib/router.js").Page} */
export function tournamentsPage({ signal }) {
  async function load() {
    const sent = isUnderWay({ type: "request_draw" });
    const [{ pot, next_draw_at, cards }, pending] = await Promise.all([getStats(), isDrawPending()]);
    const started = sent || pending;
    return { pot, drawAt: next_draw_at, due: now() >= next_draw_at, started, entrants: cards.gabimon.minted };
  }
  const none = () => empty("No tournament has been played yet.");
  return [
    heading(
      "Tournaments",
      `Every Gabimon plays in every tournament, with nothing for its owner to do. ${can("claiming_prizes") ? "Prizes stay on the card until they are claimed." : "The draw credits each prize to the card's holder."}`,
    ),
    live(signal, load, upcoming),
    section(
      "Past tournaments",
      paged(signal, () => ["tournaments", { limit: 10 }], results, none),
    ),
  ];
}

/** @param {{pot: string, drawAt: number, due: boolean, started: boolean, entrants: number}} next */
function upcoming({ pot, drawAt, due, started, entrants }) {
  const { prizes, hindrance } = prospects(entrants, pot);
  const timing = started
    ? "A draw is under way."
    : (hindrance ?? (due ? "The draw is due." : ["The draw opens ", when(drawAt), "."]));
  const fee = ["A draw takes a fee of ", money(deployment().costs.draw), " from the pot"];
  const text = h(
    "div",
    "stack",
    h("h2", "", "The next pot"),
    h("p", "jackpot", money(pot)),
    h("p", "muted", `${plural(entrants, "entrant")} so far. `, timing),
    h("p", "muted", fee, prizes === null ? "." : [", which leaves ", money(prizes), " for prizes."]),
    h(
      "div",
      "row",
      link("/mint#gabimon", "Mint a Gabimon", "button primary"),
      button("Sponsor the pot", sponsor),
      due &&
        !started &&
        prizes !== null &&
        button("Start the draw", () => confirmDraw(entrants, pot, prizes)),
    ),
  );
  return h(
    "section",
    "panel banner gabimon",
    text,
    fan(SETS.gabimon.samples.map((name) => ["gabimon", name])),
  );
}

/**
 * What a draw would leave for prizes, or why there should be none.
 * @param {number} entrants
 * @param {string} pot
 */
function prospects(entrants, pot) {
  try {
    return { prizes: potAfterDraw(entrants, pot, deployment().costs.draw), hindrance: null };
  } catch (error) {
    return { prizes: null, hindrance: sentence(error) };
  }
}

/**
 * @param {number} entrants
 * @param {string} pot
 * @param {string} prizes
 */
function confirmDraw(entrants, pot, prizes) {
  const terms = described("facts", {
    Entrants: count(entrants),
    Pot: exactMoney(pot),
    "Fee, from the pot": exactMoney(deployment().costs.draw),
    "Left for prizes": exactMoney(prizes),
  });
  const cost = h("p", "muted", "You pay only the chain's fee.");
  ask("Start the draw", [terms, cost], "Draw", (cancelled) => transact({ type: "request_draw" }, cancelled));
}

function sponsor() {
  const amount = amountField("Amount");
  const total = priceTag();
  onTyping(amount.input, (paused) =>
    total.showTyped(amount.input.value, (gift) => [paused ? { type: "sponsor", amount: gift } : null, gift]),
  );
  const terms = h("p", "muted", "It goes to the winners of coming tournaments, and can't be taken back.");
  ask("Sponsor the pot", [amount.field, total, terms], "Sponsor", (cancelled) =>
    transact({ type: "sponsor", amount: parseTokens(amount.input.value) }, cancelled),
  );
}

/** @param {import("../lib/types.js").Tournament[]} tournaments */
function results(tournaments) {
  const rows = tournaments.map(({ id, status, champion, entrants, pot, requested }) => [
    link(`/tournaments/${id}`, `Tournament #${id}`),
    champion
      ? gabimonLink(champion)
      : h("span", "muted", status === "pending" ? "Being drawn…" : "Too few entrants"),
    count(entrants),
    money(pot),
    when(requested.time),
  ]);
  return table(["Bracket", "Champion", "Entrants", "Pot", "When"], rows);
}
