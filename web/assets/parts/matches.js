// Matches in lists, and their terms.

import { getAll, protocol } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, duration } from "../lib/format.js";
import { statusTag } from "./duels.js";
import { paged } from "./pager.js";
import { player, playerLabel } from "./players.js";
import { empty } from "./states.js";
import { link, money } from "./widgets.js";

/** @import { Match, MatchSummary } from "../lib/types.js" */

/**
 * @param {AbortSignal} signal
 * @param {import("../../types/routes.js").Query<"/v1/matches">} filter
 * @param {string} whenEmpty
 */
export function matchList(signal, filter, whenEmpty) {
  const draw = (/** @type {Match[]} */ matches) => h("ul", "duel-list", matches.map(ticket));
  return paged(
    signal,
    () => ["matches", filter],
    draw,
    () => empty(whenEmpty),
  );
}

/**
 * An account's matches, and its invitations.
 * @param {string} account
 * @param {...Match["status"]} status
 */
export async function matchesOf(account, ...status) {
  return protocol() > 1 ? getAll("matches", { account, status }) : [];
}

/** @param {Pick<MatchSummary, "stake" | "fame_cap" | "window">} match */
export function matchTerms({ stake, fame_cap, window }) {
  return [
    stake === "0" ? "No stake" : ["Stake ", money(stake)],
    fame_cap === null ? " · no fame cap" : ` · fame cap ${count(fame_cap)}`,
    ` · ${duration(window)} window`,
  ];
}

/**
 * @param {string} address
 * @param {number | null | undefined} rating
 */
export function ratedPlayer(address, rating) {
  const elo = typeof rating === "number" && h("small", { title: "Match rating" }, ` (${rating})`);
  return h("span", "", player(address), elo);
}

/** @param {Match} match */
function ticket(match) {
  const { id, opener, accepter, opponent, ratings, status, overdue } = match;
  const rival = accepter ?? opponent;
  return h(
    "li",
    "panel stack ticket natomon",
    h("div", "spread", h("h3", "", link(`/matches/${id}`, `Match #${id}`, "covering")), statusTag(match)),
    h(
      "div",
      "row",
      ratedPlayer(opener, ratings[0]),
      h("i", "muted", "vs"),
      rival
        ? ratedPlayer(rival, ratings[1])
        : h("span", "muted", status === "open" && !overdue ? "anyone" : "nobody"),
    ),
    h("small", "", matchTerms(match)),
    h("small", "", progress(match)),
  );
}

/** @param {Match} match */
function progress({ status, overdue, deadline, winner_address, opened }) {
  if (overdue) return "Ready to close";
  if (deadline !== null)
    return [
      status === "open" ? "Expires " : status === "accepted" ? "Reveal due " : "Move due ",
      when(deadline),
    ];
  if (winner_address) return [playerLabel(winner_address), status === "forfeited" ? " won on time" : " won"];
  return status === "settled" ? "A draw" : ["Opened ", when(opened.time)];
}
