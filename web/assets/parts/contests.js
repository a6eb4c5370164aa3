// Duels and matches in lists, and the decks that they show.

import { deckCards, deckText } from "../deck/draft.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, duration, words } from "../lib/format.js";
import { deckMight } from "../wasm/play.js";
import { caption, cardBack, face } from "./cards.js";
import { paged } from "./pager.js";
import { player, playerLabel } from "./players.js";
import { empty } from "./states.js";
import { term } from "./terms.js";
import { link, money, panel, setTag } from "./widgets.js";

/** @import { Contest, ContestSummary, Slot } from "../lib/types.js" */

/**
 * @param {AbortSignal} signal
 * @param {"duels" | "matches"} route
 * @param {() => import("../../types/routes.js").Query<"/v1/duels" | "/v1/matches">} filter
 * @param {string} whenEmpty
 */
export function contestList(signal, route, filter, whenEmpty) {
  const draw = (/** @type {Contest[]} */ contests) => h("ul", "duel-list", contests.map(ticket));
  return paged(
    signal,
    () => [route, filter()],
    draw,
    () => empty(whenEmpty),
  );
}

/** @param {Pick<ContestSummary, "kind" | "id">} contest */
export function contestPath({ kind, id }) {
  return `/${kind === "duel" ? "duels" : "matches"}/${id}`;
}

/** @param {Pick<ContestSummary, "kind" | "id">} contest */
export function contestName({ kind, id }) {
  return `${words(kind)} #${id}`;
}

/** @param {{status: string, overdue: boolean}} contest */
export function statusTag({ status, overdue }) {
  return h("span", `tag ${overdue ? "expired" : status}`, overdue ? "Overdue" : words(status));
}

/** @param {Pick<ContestSummary, "set" | "stake" | "tier_cap" | "might_cap" | "fame_cap" | "window" | "commitment">} contest */
export function contestTerms({ set, stake, tier_cap, might_cap, fame_cap, window, commitment }) {
  const mayHaveCap = set !== "gabimon" && commitment === null;
  return [
    stake === "0" ? "No stake" : ["Stake ", money(stake)],
    tier_cap && ` · up to ${words(tier_cap)}`,
    mayHaveCap && (might_cap === null ? " · no might cap" : ` · might cap ${count(might_cap)}`),
    fame_cap !== null && ` · fame cap ${count(fame_cap)}`,
    window !== null && ` · ${duration(window)} window`,
  ];
}

/**
 * @param {string} address
 * @param {number | null | undefined} rating
 */
export function ratedPlayer(address, rating) {
  const elo = typeof rating === "number" && h("small", { title: "Rating" }, ` (${rating})`);
  return h("span", "", player(address), elo);
}

/**
 * @param {string} title
 * @param {string | null} address
 * @param {Slot[] | null} slots Null or empty while the deck is not known.
 * @param {string} [unknown] What to say then.
 * @param {boolean} [isMatch] A match has no tactics.
 */
export function lineupPanel(title, address, slots, unknown, isMatch) {
  if (!slots?.length) {
    const back = h("div", "sealed", cardBack(), h("p", "muted", unknown));
    return panel(title, address && h("div", "", player(address)), back);
  }
  const tiles = slots.flatMap((slot) =>
    deckCards([slot]).map((card, index) => {
      const role =
        card.set === "natomon" &&
        !(isMatch && index === 0) &&
        h("small", "", index === 0 ? `Tactic: ${slot.tactic}` : `Held by #${slot.card.id}`);
      return h("a", { class: "tile", href: `/cards/${card.id}` }, face(card), caption(card), role);
    }),
  );
  const might = deckMight({
    deck: deckText(slots),
    cards: deckCards(slots),
    terms: { set: slots[0].card.set },
  });
  const strength = might !== undefined && h("span", "muted", term("Might"), ` ${count(might)}`);
  return panel(
    title,
    h("div", "spread", address && player(address), strength),
    h("div", "card-grid compact", tiles),
  );
}

/** @param {Contest} contest */
function ticket(contest) {
  const { kind, set, opener, accepter, opponent, ratings, status, overdue } = contest;
  const rival = accepter ?? opponent;
  return h(
    "li",
    `panel stack ticket ${set}`,
    h(
      "div",
      "spread",
      h("h3", "", link(contestPath(contest), contestName(contest), "covering")),
      h("div", "row", kind === "duel" && setTag(set), statusTag(contest)),
    ),
    h(
      "div",
      "row",
      ratedPlayer(opener, ratings[0]),
      h("i", "muted", "vs"),
      rival
        ? ratedPlayer(rival, ratings[1])
        : h("span", "muted", status === "open" && !overdue ? "anyone" : "nobody"),
    ),
    h("small", "", contestTerms(contest)),
    h("div", "spread", h("small", "", progress(contest)), mights(contest)),
  );
}

/** @param {Contest} contest */
function mights({ set, might, decks: [opening] }) {
  const known = might.flatMap((each) => (each === null ? [] : count(each)));
  const size = set === "elemental" && (opening?.includes(",") ? "Squad · " : "One card · ");
  return might[0] !== null && h("small", "", size, `Might ${known.join(" vs ")}`);
}

/** @param {Contest} contest */
function progress({ status, overdue, deadline, winner_address, opened, commitment, last_call_ends }) {
  if (overdue) return last_call_ends === null ? "Ready to close" : "Last call";
  if (winner_address) return [playerLabel(winner_address), status === "forfeited" ? " won on time" : " won"];
  if (status === "fought" || status === "settled") return "A draw";
  if (status === "voided" || status === "expired") return "Refunded";
  if (status === "revealed" || (status === "accepted" && commitment === null)) return "Waiting for the dice";
  if (deadline === null) return ["Opened ", when(opened.time)];
  return [
    status === "open" ? "Expires " : status === "accepted" ? "Reveal due " : "Move due ",
    when(deadline),
  ];
}
