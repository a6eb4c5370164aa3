// Events, told as sentences.

import { can, getPage } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { abbreviate, plural } from "../lib/format.js";
import { cardLink } from "./cards.js";
import { paged } from "./pager.js";
import { player } from "./players.js";
import { empty } from "./states.js";
import { link, money } from "./widgets.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { GameEvent, List } from "../lib/types.js"
 * @typedef {{[Event in GameEvent as Event["type"]]: Event & {lapsed?: boolean, repeated?: boolean}}} Events
 */

const PAGE_SIZE = 12;

/** @param {{duel: number}} event */
const duel = (event) => link(`/duels/${event.duel}`, `duel #${event.duel}`);

/** @param {{match: number}} event */
const match = (event) => link(`/matches/${event.match}`, `match #${event.match}`);

/** @param {{request: number}} event */
const request = (event) => link(`/requests/${event.request}`, `request #${event.request}`);

/** @param {{card: number, name: string}} event */
const namedCard = ({ card, name }) => link(`/cards/${card}`, `${name} #${card}`);

/** @type {[string, string]} */
const SIDES = ["The opener", "The accepter"];

/**
 * @param {0 | 1 | null} side
 * @param {[string, string]} names
 */
const victor = (side, names) => (side === null ? "Nobody" : names[side]);

/** @type {{[Type in keyof Events]?: (event: Events[Type]) => Child[] | null}} */
const SENTENCES = {
  configured: (e) => [`The game began, on protocol ${e.version}`],
  minted: (e) => [player(e.owner), e.forged ? " forged " : " minted ", namedCard(e)],
  predecessor_named: (e) => [
    `The game succeeded that at ${abbreviate(e.predecessor)}, which had ${plural(e.cards, "card")}`,
  ],
  copied: (e) => [namedCard(e), " came from the game before, to ", player(e.owner)],
  queue_voided: (e) => [`The queue was voided, up to request #${e.through}`],
  refunded: (e) => ["The dice never came for ", request(e), ", so it was refunded"],
  restored: (e) => [namedCard(e), " was restored to ", player(e.owner)],
  // The transfer of a new card or of a sale only repeats another event.
  transfer: (e) =>
    !e.from || e.repeated
      ? null
      : e.to
        ? [player(e.from), " passed ", cardLink(e.card), " to ", player(e.to)]
        : [player(e.from), " burned ", cardLink(e.card)],
  offered: (e) =>
    e.price
      ? ["An offer of ", cardLink(e.card), " at ", money(e.price)]
      : ["The offer of ", cardLink(e.card), e.lapsed ? " lapsed, as it won a prize" : " was withdrawn"],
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
  duel_cancelled: (e) => ["The opener gave notice to cancel ", duel(e)],
  duel_fought: (e) => [victor(e.winner, SIDES), " won ", duel(e)],
  duel_closed: (e) => [e.forfeited ? "The opener forfeited " : "Nobody accepted ", duel(e)],
  duel_voided: (e) => ["Both players were refunded in ", duel(e)],
  match_opened: (e) => [player(e.opener), " opened ", match(e)],
  match_cancelled: (e) => ["The opener gave notice to cancel ", match(e)],
  match_accepted: (e) => [player(e.accepter), " accepted ", match(e)],
  match_revealed: (e) => ["Play began in ", match(e)],
  match_advanced: (e) => ["The moves of ", match(e), " were recorded"],
  match_hurried: (e) => [SIDES[e.against], " was hurried in ", match(e)],
  match_last_call: (e) => ["The last call began in ", match(e)],
  match_settled: (e) => [victor(e.winner, SIDES), " won ", match(e)],
  match_closed: (e) => [
    e.forfeited_by === null
      ? "All was refunded, as play never began in "
      : `${SIDES[e.forfeited_by]} forfeited `,
    match(e),
  ],
  challenge_fought: (e) => [
    victor(e.winner, ["The player", "The wild monsters"]),
    " won ",
    link(`/challenges/${e.request}`, `challenge #${e.request}`),
  ],
  tournament_drawn: (e) =>
    e.prize
      ? [
          "It won ",
          money(e.prize),
          " in ",
          link(`/tournaments/${e.tournament}`, `tournament #${e.tournament}`),
        ]
      : [link(`/tournaments/${e.tournament}`, `Tournament #${e.tournament}`), " was played"],
  prize_claimed: (e) => [
    player(e.owner),
    can("claiming_prizes") ? " claimed " : " was credited ",
    money(e.amount),
    " won by ",
    cardLink(e.card),
  ],
  sponsored: (e) => [player(e.sponsor), " added ", money(e.amount), " to the pot"],
  withdrawn: (e) => [player(e.account), " withdrew ", money(e.amount)],
  paid_to: (e) => ["The ", money(e.amount), " that ", player(e.account), " withdrew went to ", player(e.to)],
  named: (e) =>
    e.name ? ["A new name: ", player(e.account, e.name)] : [player(e.account), " removed a name"],
};

/**
 * @param {AbortSignal} signal
 * @param {{account?: string, card?: number, since?: number}} filter
 */
export function activity(signal, filter) {
  const type = /** @type {(keyof Events)[]} */ (Object.keys(SENTENCES));
  const params = { ...filter, type, limit: PAGE_SIZE };
  return paged(
    signal,
    () => ["activity", params],
    lines,
    () => empty("Nothing has happened yet."),
    (page) => markCauses(page, (cursor) => getPage("activity", params, cursor)),
  );
}

/**
 * Only the rest of a transaction tells an offer that lapses from one that is withdrawn, and a
 * sale's transfer from a gift.
 * @param {List<GameEvent>} page
 * @param {(cursor: string) => Promise<List<GameEvent>>} pageAt
 */
async function markCauses({ items, next }, pageAt) {
  const endsOffer = (/** @type {GameEvent | undefined} */ event) => event?.type === "offered" && !event.price;
  const isPassing = (/** @type {GameEvent | undefined} */ event) =>
    event?.type === "transfer" && event.from !== null && event.to !== null;
  // The cause may be just over the page's end. A draw has fewer prizes than a page has lines.
  const last = items.at(-1);
  const older = next && (endsOffer(last) || isPassing(last)) ? (await pageAt(next)).items : [];
  const known = [...items, ...older];
  return items.map((event) => {
    const together = known.filter(({ transaction }) => transaction === event.transaction);
    const sold = together.flatMap((other) => (other.type === "sold" ? other.card : []));
    return {
      ...event,
      lapsed: endsOffer(event) && together.some(({ type }) => type === "tournament_drawn"),
      repeated: event.type === "transfer" && sold.includes(event.card),
    };
  });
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
