// Matches in lists, and their terms.

import { can, getAll } from "../lib/api.js";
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
  return can("matches") ? getAll("matches", { account, status }) : [];
}

/** @param {Pick<MatchSummary, "stake" | "might_cap" | "window">} match */
export function matchTerms({ stake, might_cap, window }) {
  return [
    stake === "0" ? "No stake" : ["Stake ", money(stake)],
    might_cap === null ? " · no might cap" : ` · might cap ${count(might_cap)}`,
    ` · ${duration(window ?? 0)} window`,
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
  const { id, opener, accepter, opponent, ratings, might, status, overdue } = match;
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
    might[0] !== null &&
      h("small", "", `Might ${might.flatMap((it) => (it === null ? [] : count(it))).join(" vs ")}`),
    h("small", "", matchTerms(match)),
    h("small", "", progress(match)),
  );
}

/** @param {Match} match */
function progress({ status, overdue, deadline, last_call_ends, accepter, winner_address, opened }) {
  if (last_call_ends !== null) return "Last call";
  if (overdue) return "Ready to close";
  if (status === "expired" && accepter) return "Never began, and was refunded";
  if (deadline !== null)
    return [
      status === "open" ? "Expires " : status === "accepted" ? "Reveal due " : "Move due ",
      when(deadline),
    ];
  if (winner_address) return [playerLabel(winner_address), status === "forfeited" ? " won on time" : " won"];
  return status === "settled" ? "A draw" : ["Opened ", when(opened.time)];
}
