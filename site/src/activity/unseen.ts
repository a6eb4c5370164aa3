// An account's results that its player has not seen, as this browser remembers them.

import { signal } from "@preact/signals";
import { onStored, recall, remember } from "../lib";
import { type Schemas, can, gameKey, get, isConnected, news, now } from "../server";
import { proceeds } from "./sentences";

type Ending = "won" | "lost" | "drawn" | "forfeited" | "walkover" | "expired" | "refunded";

export interface Result {
  /** The id of its event. */
  id: number;
  /** The page that shows it. */
  path: string;
  outcome: Ending | "sold" | "prize";
  /** The opponent or the buyer. */
  other?: string | null;
  credited?: string;
  lostStake?: string;
}

interface Memory {
  version: 1;
  /** The id of the index's last event when it was last read. Null until it has been. */
  mark: number | null;
  /** No result after the mark is earlier than this time. */
  since: number;
  /** Newest first. */
  unseen: Result[];
  /** The pages on which the player saw a result that the index did not have yet. */
  watched: string[];
}

const PREFIX = "chimera.seen.";
const FIRST_VISIT = { seconds: 7 * 86400, results: 5 };
const MOST_EVENTS = 200;
const ENDINGS = ["duel_fought", "duel_closed", "duel_voided", "match_settled", "match_closed"] as const;
const TYPES = [...ENDINGS, "sold", "prize_claimed", "tournament_drawn"] as const;

/** What this tab has written, by key, for a browser that refuses to store it. */
const written = signal<Record<string, Memory>>({});
onStored(PREFIX, () => (written.value = {}));

const keyOf = (account: string) => `${PREFIX}${gameKey()}.${account}`;

export function memoryOf(account: string): Memory {
  const stored = written.value[keyOf(account)] ?? recall<Memory>(keyOf(account));
  const since = Math.floor(now.peek() - FIRST_VISIT.seconds);
  return stored?.version === 1 ? stored : { version: 1, mark: null, since, unseen: [], watched: [] };
}

export function update(account: string, changes: Partial<Memory>): void {
  const memory = { ...memoryOf(account), ...changes };
  remember(keyOf(account), memory);
  written.value = { [keyOf(account)]: memory };
}

/** If the last of these events may be a result of the account's, the page that shows it. */
export function pageOf(account: string, events: Schemas["EventFields"][]): string | null {
  const event = events[events.length - 1];
  if (event.type === "sold") return event.seller === account ? `/cards/${event.card}` : null;
  // An older game's draw credits nobody, and its claims are the player's own doing.
  const prize = can("claiming_prizes") ? "tournament_drawn" : "prize_claimed";
  if (event.type === prize && (!("owner" in event) || event.owner === account))
    return `/tournaments/${events.findLast((it) => it.type === "tournament_drawn")?.tournament}`;
  if (!ENDINGS.some((type) => type === event.type)) return null;
  return "duel" in event ? `/duels/${event.duel}` : "match" in event ? `/matches/${event.match}` : null;
}

/** Adds the results that the index has gained since the mark. */
export async function catchUp(account: string): Promise<void> {
  const through = news.peek()?.index.last_event ?? 0;
  const { mark, since } = memoryOf(account);
  if (mark === through && isConnected.peek()) return;
  const { items } = await get("/v1/activity", { account, type: [...TYPES], since, limit: MOST_EVENTS });
  const found = items.toReversed().flatMap((event, index, all) => {
    const path = pageOf(account, all.slice(0, index + 1));
    return path && event.id > (mark ?? 0) ? { event, path } : [];
  });
  const recent = found.slice(mark === null ? -FIRST_VISIT.results : 0).reverse();
  const results = await Promise.all(recent.map(({ event, path }) => resultOf(account, event, path)));

  // Another tab, or another call, may have got further in the meantime.
  const latest = memoryOf(account);
  const isNew = ({ id, path }: Result) => id > (latest.mark ?? 0) && !latest.watched.includes(path);
  update(account, {
    mark: Math.max(through, items[0]?.id ?? 0, latest.mark ?? 0),
    since: items[0]?.time ?? since,
    unseen: [...results.flat().filter(isNew), ...latest.unseen],
    watched: latest.watched.filter((path) => !found.some((it) => it.path === path)),
  });
}

async function resultOf(account: string, event: Schemas["Event"], path: string): Promise<Result | []> {
  const { id } = event;
  if (event.type === "sold")
    return { id, path, outcome: "sold", other: event.buyer, credited: proceeds(event) };
  if (event.type === "prize_claimed") return { id, path, outcome: "prize", credited: event.amount };
  if (event.type === "tournament_drawn") return { id, path, outcome: "prize" };

  const route = "duel" in event ? "/v1/duels/{id}" : "/v1/matches/{id}";
  const { opener, accepter, status, winner, payouts, stake } = await get(route, { id: +path.split("/")[2] });
  const side = [opener, accepter].indexOf(account);
  // An invitation that ran out is in its guest's activity too.
  if (side < 0) return [];
  const facts = { id, path, other: [accepter, opener][side], credited: payouts[side] };
  if (status === "expired" || status === "voided")
    return { ...facts, outcome: accepter ? "refunded" : "expired" };
  if (winner === null) return { ...facts, outcome: "drawn" };
  if (winner === side) return { ...facts, outcome: status === "forfeited" ? "walkover" : "won" };
  return { ...facts, outcome: status === "forfeited" ? "forfeited" : "lost", lostStake: stake };
}
