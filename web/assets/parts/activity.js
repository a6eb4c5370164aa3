// Events, told as sentences.

import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { cardLink } from "./cards.js";
import { paged } from "./pager.js";
import { empty } from "./states.js";
import { link, money, player } from "./widgets.js";

/** @import { GameEvent } from "../lib/types.js" */

/** @param {GameEvent} event */
const duel = (event) => link(`/duels/${event.duel}`, `duel #${event.duel}`);

/** @type {Record<string, (event: GameEvent) => import("../lib/dom.js").Child[]>} */
const SENTENCES = {
  minted: (e) => [player(e.owner), " minted ", link(`/cards/${e.card}`, `${e.name} #${e.card}`)],
  transfer: (e) =>
    e.to
      ? [player(e.from), " passed ", cardLink(e.card), " to ", player(e.to)]
      : [player(e.from), " burned ", cardLink(e.card)],
  offered: (e) =>
    e.price
      ? ["An offer of ", cardLink(e.card), " at ", money(e.price)]
      : ["The offer of ", cardLink(e.card), " was withdrawn"],
  sold: (e) => [
    player(e.buyer),
    " bought ",
    cardLink(e.card),
    " from ",
    player(e.seller),
    " for ",
    money(e.price),
  ],
  duel_opened: (e) => [player(e.opener), " opened ", duel(e)],
  duel_accepted: (e) => [player(e.accepter), " accepted ", duel(e)],
  duel_fought: (e) => [["The opener won ", "The accepter won "][e.winner] ?? "Nobody won ", duel(e)],
  duel_closed: (e) => [e.forfeited ? "The opener forfeited " : "Nobody accepted ", duel(e)],
  challenge_fought: (e) => [
    ["The player won ", "The wild monsters won "][e.winner] ?? "Nobody won ",
    link(`/challenges/${e.request}`, `challenge #${e.request}`),
  ],
  tournament_drawn: (e) => [
    link(`/tournaments/${e.tournament}`, `Tournament #${e.tournament}`),
    " was played",
  ],
  prize_claimed: (e) => [player(e.owner), " claimed ", money(e.amount), " won by ", cardLink(e.card)],
  sponsored: (e) => [player(e.sponsor), " added ", money(e.amount), " to the pot"],
  withdrawn: (e) => [player(e.account), " withdrew ", money(e.amount)],
};

/**
 * @param {AbortSignal} signal
 * @param {{account?: string, card?: string}} filter
 */
export function activity(signal, filter) {
  const params = { ...filter, type: Object.keys(SENTENCES).join(","), limit: 12 };
  return paged(
    signal,
    () => ["activity", params],
    lines,
    () => empty("Nothing has happened yet."),
  );
}

/** @param {GameEvent[]} events */
function lines(events) {
  // A mint's transfer only repeats its `minted`.
  const told = events.filter((event) => event.type !== "transfer" || event.from);
  const line = (/** @type {GameEvent} */ event) =>
    h("li", "", h("span", "", SENTENCES[event.type](event)), h("small", "", when(event.time)));
  return h("ol", "lines feed", told.map(line));
}
