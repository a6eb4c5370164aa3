// Events, told as sentences.

import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { cardLink } from "./cards.js";
import { paged } from "./pager.js";
import { empty } from "./states.js";
import { link, money, player } from "./widgets.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { GameEvent } from "../lib/types.js"
 * @typedef {{[Event in GameEvent as Event["type"]]: Event}} Events
 */

/** @param {{duel: number}} event */
const duel = (event) => link(`/duels/${event.duel}`, `duel #${event.duel}`);

/**
 * @param {0 | 1 | null} side
 * @param {[string, string]} names
 */
const victor = (side, names) => (side === null ? "Nobody" : names[side]);

/** @type {{[Type in keyof Events]?: (event: Events[Type]) => Child[] | null}} */
const SENTENCES = {
  minted: (e) => [player(e.owner), " minted ", link(`/cards/${e.card}`, `${e.name} #${e.card}`)],
  // A mint's transfer only repeats its `minted`.
  transfer: (e) =>
    !e.from
      ? null
      : e.to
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
  duel_fought: (e) => [victor(e.winner, ["The opener", "The accepter"]), " won ", duel(e)],
  duel_closed: (e) => [e.forfeited ? "The opener forfeited " : "Nobody accepted ", duel(e)],
  challenge_fought: (e) => [
    victor(e.winner, ["The player", "The wild monsters"]),
    " won ",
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
 * @param {{account?: string, card?: number}} filter
 */
export function activity(signal, filter) {
  const type = /** @type {(keyof Events)[]} */ (Object.keys(SENTENCES));
  const params = { ...filter, type, limit: 12 };
  return paged(
    signal,
    () => ["activity", params],
    lines,
    () => empty("Nothing has happened yet."),
  );
}

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {Events[Type]} event
 */
function tell(type, event) {
  return SENTENCES[type]?.(event);
}

/** @param {GameEvent[]} events */
function lines(events) {
  const line = (/** @type {GameEvent} */ event) => {
    const told = tell(event.type, event);
    return told && h("li", "", h("span", "", told), h("small", "", when(event.time)));
  };
  return h("ol", "lines feed", events.map(line));
}
