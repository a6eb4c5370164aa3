// Duels in lists, and the decks that they show.

import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { deckCards } from "../deck/draft.js";
import { caption, cardBack, face } from "./cards.js";
import { paged } from "./pager.js";
import { player, playerLabel } from "./players.js";
import { empty } from "./states.js";
import { link, money, panel, setTag } from "./widgets.js";

/** @import { Duel, Slot } from "../lib/types.js" */

/**
 * @param {AbortSignal} signal
 * @param {() => import("../../types/routes.js").Query<"/v1/duels">} filter
 * @param {string} whenEmpty
 */
export function duelList(signal, filter, whenEmpty) {
  const draw = (/** @type {Duel[]} */ duels) => h("ul", "duel-list", duels.map(ticket));
  return paged(
    signal,
    () => ["duels", filter()],
    draw,
    () => empty(whenEmpty),
  );
}

/** @param {{status: string, overdue: boolean}} contest A duel or a match. */
export function statusTag({ status, overdue }) {
  return h("span", `tag ${overdue ? "expired" : status}`, overdue ? "Overdue" : words(status));
}

/**
 * @param {string} title
 * @param {string | null} address
 * @param {Slot[] | null} slots Null or empty while the deck is not known.
 * @param {string} [unknown] What to say then.
 * @param {boolean} [isMatch] A match has no tactics.
 */
export function lineupPanel(title, address, slots, unknown, isMatch) {
  const tiles = (slots ?? []).flatMap((slot) =>
    deckCards([slot]).map((card, index) => {
      const role =
        card.set === "natomon" &&
        !(isMatch && index === 0) &&
        h("small", "", index === 0 ? `Tactic: ${slot.tactic}` : `Held by #${slot.card.id}`);
      return h("a", { class: "tile", href: `/cards/${card.id}` }, face(card), caption(card), role);
    }),
  );
  const cards =
    tiles.length > 0
      ? h("div", "card-grid compact", tiles)
      : h("div", "sealed", cardBack(), h("p", "muted", unknown));
  return panel(title, address && h("div", "", player(address)), cards);
}

/** @param {Duel} duel */
function ticket(duel) {
  const rival = duel.accepter ?? duel.opponent;
  const joinable = duel.status === "open" && !duel.overdue;
  return h(
    "li",
    `panel stack ticket ${duel.set}`,
    h(
      "div",
      "spread",
      h("h3", "", link(`/duels/${duel.id}`, `Duel #${duel.id}`, "covering")),
      h("div", "row", setTag(duel.set), statusTag(duel)),
    ),
    h(
      "div",
      "row",
      player(duel.opener),
      h("i", "muted", "vs"),
      rival ? player(rival) : h("span", "muted", joinable ? "anyone" : "nobody"),
    ),
    h(
      "div",
      "spread",
      h(
        "small",
        "",
        duel.stake === "0" ? "No stake" : ["Stake ", money(duel.stake)],
        duel.tier_cap && ` · up to ${words(duel.tier_cap)}`,
      ),
      h("small", "", progress(duel)),
    ),
  );
}

/** @param {Duel} duel */
function progress({ status, overdue, deadline, winner_address, opened }) {
  if (overdue) return "Ready to close";
  if (status === "open") return ["Expires ", when(deadline)];
  if (status === "accepted") return ["Reveal due ", when(deadline)];
  if (winner_address) return [playerLabel(winner_address), " won"];
  return status === "fought" ? "A draw" : ["Opened ", when(opened.time)];
}
