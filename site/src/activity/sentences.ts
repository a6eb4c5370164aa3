// Events, told as sentences.

import { me, player } from "../accounts";
import { cardLink, cardName } from "../cards";
import { ladderPath } from "../ladder/sets";
import { abbreviate, plural, words } from "../lib";
import { type Schemas, type Side, can } from "../server";
import { type Content, link, money, say } from "../ui";

type Event = Schemas["Event"];
type Events = { [It in Event as It["type"]]: It };
type OfContest = Event & ({ duel: number } | { match: number });

function pageLink(noun: string, id: number): Content {
  return link(`/${noun === "match" ? "matches" : `${noun.toLowerCase()}s`}/${id}`, `${noun} #${id}`);
}

const contest = (e: OfContest) => ("duel" in e ? pageLink("duel", e.duel) : pageLink("match", e.match));
const named = (e: { card: number; name: string }) => link(`/cards/${e.card}`, cardName({ ...e, id: e.card }));

/** The opener of a duel or match is first, and so is a seller or a challenger. */
function who(e: Event, side = 0): Content {
  const address = e.players?.[side];
  return address ? player(address) : "Someone";
}

const pair = (e: OfContest) => say`${who(e)} and ${who(e, 1)}`;
const opened = (e: OfContest) => say`${who(e)} opened ${contest(e)}`;
const accepted = (e: OfContest) => say`${who(e, 1)} accepted ${contest(e)} from ${who(e)}`;
const cancelled = (e: OfContest) => say`${who(e)} gave notice to cancel ${contest(e)}`;
const forfeited = (e: OfContest, by: Side) => say`${who(e, by)} forfeited ${contest(e)} to ${who(e, 1 - by)}`;
const decided = (e: OfContest & { winner: Side | null }) =>
  e.winner === null
    ? say`${pair(e)} drew ${contest(e)}`
    : say`${who(e, e.winner)} won ${contest(e)} against ${who(e, 1 - e.winner)}`;
const refunded = (e: OfContest) =>
  e.players?.[1]
    ? say`Both players were refunded in ${contest(e)}: ${pair(e)}`
    : say`Nobody accepted ${contest(e)}, so ${who(e)} was refunded`;

function offered(e: Events["offered"]): Content {
  if (e.price) return say`${who(e)} offered ${cardLink(e.card)} at ${money(e.price)}`;
  const ending = e.cause === "tournament_drawn" ? "lapsed, as it won a prize for" : "was withdrawn by";
  return say`The offer of ${cardLink(e.card)} ${ending} ${who(e)}`;
}

const proceeds = ({ price, royalty }: Events["sold"]): string => `${BigInt(price) - BigInt(royalty)}`;

function sold(e: Events["sold"]): Content {
  const share = e.seller === me.value?.address && say`, of which you got ${money(proceeds(e))}`;
  return say`${player(e.buyer)} bought ${cardLink(e.card)} from ${player(e.seller)} for ${money(e.price)}${share}`;
}

function ladderFought({ request, entrant, rival, winner }: Events["ladder_fought"]): Content {
  const fight = link(`/ladder/${request}`, `ladder fight #${request}`);
  const [verb, preposition] = [
    ["won", "against"],
    ["lost", "to"],
    ["drew", "with"],
  ][winner ?? 2];
  return say`${player(entrant)} ${verb} ${fight} ${preposition} ${player(rival)}`;
}

const SENTENCES: { [Type in keyof Events]?: (event: Events[Type]) => Content } = {
  configured: (e) => `The game began, on protocol ${e.version}`,
  minted: (e) => say`${player(e.owner)} ${e.forged ? "forged" : "minted"} ${named(e)}`,
  predecessor_named: (e) =>
    `The game succeeded that at ${abbreviate(e.predecessor)}, which had ${plural(e.cards, "card")}`,
  copied: (e) => say`${named(e)} came from the game before, to ${player(e.owner)}`,
  queue_voided: (e) => `The queue was voided, up to request #${e.through}`,
  refunded: (e) => say`The dice never came for ${pageLink("request", e.request)}, so it was refunded`,
  restored: (e) => say`${named(e)} was restored to ${player(e.owner)}`,
  transfer: ({ from, to, card }) =>
    from && [player(from), to ? " passed " : " burned ", cardLink(card), to && [" to ", player(to)]],
  offered,
  sold,
  duel_opened: opened,
  duel_accepted: accepted,
  duel_cancelled: cancelled,
  duel_fought: decided,
  duel_closed: (e) => (e.forfeited ? forfeited(e, 0) : refunded(e)),
  duel_voided: refunded,
  match_opened: opened,
  match_accepted: accepted,
  match_cancelled: cancelled,
  match_revealed: (e) => say`${pair(e)} began to play ${contest(e)}`,
  match_advanced: (e) => say`The moves of ${pair(e)} in ${contest(e)} were recorded`,
  match_hurried: (e) => say`${who(e, e.against)} was hurried in ${contest(e)}`,
  match_last_call: (e) => say`The last call began for ${pair(e)} in ${contest(e)}`,
  match_settled: decided,
  match_closed: (e) => (e.forfeited_by === null ? refunded(e) : forfeited(e, e.forfeited_by)),
  challenge_fought: (e) =>
    say`${who(e)} ${["won", "lost", "drew"][e.winner ?? 2]} ${pageLink("challenge", e.request)}`,
  ladder_fought: ladderFought,
  ladder_seated: ({ entrant, set }) =>
    say`${player(entrant)} took a seat on ${link(ladderPath(set), `the ${words(set)} ladder`)}`,
  tournament_drawn: (e) =>
    e.prize
      ? say`It won ${money(e.prize)} in ${pageLink("tournament", e.tournament)}`
      : say`${pageLink("Tournament", e.tournament)} was played`,
  prize_claimed: ({ owner, amount, card }) =>
    say`${player(owner)} ${can("claiming_prizes") ? "claimed" : "was credited"} ${money(amount)} won by ${cardLink(card)}`,
  sponsored: (e) => say`${player(e.sponsor)} added ${money(e.amount)} to the pot`,
  withdrawn: (e) => say`${player(e.account)} withdrew ${money(e.amount)}`,
  paid_to: (e) => say`The ${money(e.amount)} that ${player(e.account)} withdrew went to ${player(e.to)}`,
  named: ({ account, name }) =>
    name ? say`A new name: ${player(account, name)}` : say`${player(account)} removed a name`,
};

/** Gives nothing for an event that is only bookkeeping. */
export function tell<Type extends keyof Events>(event: Events[Type] & { type: Type }): Content {
  return SENTENCES[event.type as Type]?.(event);
}
