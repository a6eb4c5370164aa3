// How a match ended: who was paid what, the ratings, and a rematch.

import { can, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { hasEnded, isOfferedTo, playersOf, sideOf } from "../matches/sides.js";
import { player, playerLabel } from "../parts/players.js";
import { link, money } from "../parts/widgets.js";
import { current } from "../wallet.js";

/**
 * @import { Contest, ContestSummary } from "../lib/types.js"
 * @typedef {object} Ending
 * @property {ContestSummary} match It may not have ended on the chain yet.
 * @property {0 | 1 | null} winner
 * @property {Pick<Contest, "ratings" | "rating_changes"> | null} rated Null until the index has the end.
 * @property {number | null} offer The opponent's open match for the same stake, which the same deck may play.
 */

/**
 * If both players opened a rematch, each would wait for the other.
 * @param {ContestSummary} match
 */
export async function rematchOffer(match) {
  const me = current()?.address;
  const side = sideOf(match, me);
  const rival = side === null ? null : playersOf(match)[1 - side];
  if (side === null || !rival || !can("new_contests")) return null;
  const { items } = await get("matches", { account: rival, status: "open" });
  const isAlike = (/** @type {Contest} */ it) =>
    it.stake === match.stake && (it.might_cap ?? Infinity) >= (match.might[side] ?? 0);
  return (
    items.find((it) => it.opener === rival && !it.overdue && isOfferedTo(it, me) && isAlike(it))?.id ?? null
  );
}

/**
 * @param {Ending} ending
 * @param {...import("../lib/dom.js").Child} actions
 */
export function matchResult(ending, ...actions) {
  const { match, winner, offer } = ending;
  const own = sideOf(match, current()?.address);
  const players = playersOf(match).flatMap((address) => address ?? []);
  const [verdict, style] =
    players.length < 2
      ? ["Nobody accepted", ""]
      : winner === null
        ? [match.status === "expired" ? "The match never began" : "It is a draw", ""]
        : own === null
          ? [[playerLabel(players[winner]), " won"], ""]
          : own === winner
            ? ["You won!", "good"]
            : ["You lost", "bad"];
  const rematch = link(`/matches/${offer ?? "new"}?rematch=${match.id}`, "Rematch", "button primary");
  const mayRematch = own !== null && players.length === 2 && hasEnded(match) && can("new_contests");
  return h(
    "section",
    { class: "stack result", "aria-label": "Result" },
    h("h2", style, verdict),
    hasEnded(match) && [
      h("p", "muted", explanation(match)),
      h(
        "ul",
        "lines",
        players.map((address, side) => payout(ending, address, side)),
      ),
    ],
    h(
      "div",
      "row",
      mayRematch && rematch,
      mayRematch && offer !== null && h("small", "", "Your opponent is ready for one."),
      actions,
    ),
  );
}

/** @param {ContestSummary} match */
function explanation({ status, late_side, accepter, opener, decks }) {
  const credit = "Payouts are credit, which is withdrawn under My cards.";
  const late = playerLabel((late_side === 1 && accepter) || opener);
  if (!accepter) return `The stake, any bond and the fee went back to the opener. ${credit}`;
  if (status === "settled") return `Any bonds came back, and the fee went to whoever settled it. ${credit}`;
  if (status === "expired")
    return [
      late,
      ` did not start in time. Stakes and bonds went back, and the fee to the other side. ${credit}`,
    ];
  return [
    late,
    ` did not ${decks[0] ? "move" : "reveal"} in time, and forfeited any stake and bond. ${credit}`,
  ];
}

/**
 * @param {Ending} ending
 * @param {string} address
 * @param {number} side
 */
function payout({ match, winner, rated }, address, side) {
  const change = rated?.rating_changes[side] ?? 0;
  const signed = change.toLocaleString("en", { signDisplay: "exceptZero" }).replace("-", "−");
  const rating = rated && [
    h("b", change > 0 ? "good" : change < 0 ? "bad" : "", signed),
    ` rating, now ${rated.ratings[side]}`,
  ];
  return h(
    "li",
    "payout",
    player(address),
    h(
      "span",
      "",
      "Was paid ",
      money(match.payouts[side]),
      side === winner && match.fame > 0 && ` and ${count(match.fame)} fame`,
    ),
    match.status !== "expired" && h("span", "", rating ?? h("small", "", "Rated once it is final")),
  );
}
