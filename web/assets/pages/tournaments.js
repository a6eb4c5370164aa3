// The next tournament's pot, and the past ones.

import { deployment, getStats } from "../lib/api.js";
import { now, when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, parseTokens, plural } from "../lib/format.js";
import { live } from "../lib/live.js";
import { SETS } from "../lib/sets.js";
import { isUnderWay } from "../outbox/under-way.js";
import { actionButton } from "../parts/actions.js";
import { fan } from "../parts/cards.js";
import { gabimonLink } from "../parts/bouts.js";
import { ask } from "../parts/dialogs.js";
import { amountField, button, onTyping } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { priceTag } from "../parts/price.js";
import { empty } from "../parts/states.js";
import { transact } from "../parts/transact.js";
import { heading, link, money, section, table } from "../parts/widgets.js";

/** @type {import("../lib/router.js").Page} */
export function tournamentsPage({ signal }) {
  async function load() {
    const started = isUnderWay({ type: "request_draw" });
    const { pot, next_draw_at, cards } = await getStats();
    return { pot, drawAt: next_draw_at, due: now() >= next_draw_at, started, entrants: cards.gabimon.minted };
  }
  const none = () => empty("No tournament has been played yet.");
  return [
    heading(
      "Tournaments",
      "Every Gabimon plays in every tournament, with nothing for its owner to do. Prizes stay on the card until they are claimed.",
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
  const fee = deployment().costs.draw;
  const funded = BigInt(pot) >= BigInt(fee);
  const timing = !funded
    ? ["The draw needs a pot of ", money(fee), "."]
    : due
      ? "The draw is due."
      : ["The draw opens ", when(drawAt), "."];
  const text = h(
    "div",
    "stack",
    h("h2", "", "The next pot"),
    h("p", "jackpot", money(pot)),
    h("p", "muted", `${plural(entrants, "entrant")} so far. `, timing),
    h(
      "div",
      "row",
      link("/mint", "Mint a Gabimon", "button primary"),
      button("Sponsor the pot", sponsor),
      due &&
        funded &&
        !started &&
        actionButton("Start the draw", () => transact({ type: "request_draw" }), ""),
    ),
  );
  return h(
    "section",
    "panel banner gabimon",
    text,
    fan(SETS.gabimon.samples.map((name) => ["gabimon", name])),
  );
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
