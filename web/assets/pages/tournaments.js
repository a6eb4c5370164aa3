// The next tournament's pot, and the past ones.

import { deployment, getStats } from "../lib/api.js";
import { now, when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, parseTokens, plural } from "../lib/format.js";
import { live } from "../lib/live.js";
import { navigate } from "../lib/router.js";
import { SETS } from "../lib/sets.js";
import { actionButton, ask, transact } from "../parts/actions.js";
import { fan } from "../parts/cards.js";
import { gabimonLink } from "../parts/bouts.js";
import { amountField, button } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { empty } from "../parts/states.js";
import { heading, link, money, section, table } from "../parts/widgets.js";

/** @type {import("../lib/router.js").Page} */
export function tournamentsPage({ signal }) {
  async function load() {
    const { pot, next_draw_at, cards } = await getStats();
    return { pot, drawAt: next_draw_at, due: now() >= next_draw_at, entrants: cards.gabimon.minted };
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

/** @param {{pot: string, drawAt: number, due: boolean, entrants: number}} next */
function upcoming({ pot, drawAt, due, entrants }) {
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
      due && funded && actionButton("Start the draw", requestDraw, ""),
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
  ask(
    "Sponsor the pot",
    [amount.field, h("p", "muted", "It goes to the winners of coming tournaments, and can't be taken back.")],
    "Sponsor",
    () =>
      transact({ type: "sponsor", amount: parseTokens(amount.input.value) }, "Thank you. The pot has grown."),
  );
}

async function requestDraw() {
  const { request } = await transact({ type: "request_draw" }, "The draw is on its way.");
  navigate(`/requests/${request}`);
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
