// An account's results that its player has not seen, as this browser remembers them.

import { signal } from "@preact/signals";
import { onStored, recall, remember } from "../lib";
import { type Schemas, gameKey, get, isConnected, news, now } from "../server";
import { type Result, resultOf } from "./results";

interface Memory {
  version: 1;
  /** The id of the index's last event when it was last read. Null until it has been. */
  mark: number | null;
  /** Newest first. */
  unseen: Result[];
  /** The pages on which the player saw a result that the index did not have yet. */
  watched: string[];
}

const PREFIX = "chimera.seen.";
const FIRST_VISIT = { seconds: 7 * 86400, results: 5 };
const MOST_RESULTS = 200;
const ENDINGS = /^(duel_(fought|closed|voided)|match_(settled|closed))$/;

/** What this tab has written, by key, for a browser that refuses to store it. */
const written = signal<Record<string, Memory>>({});
onStored(PREFIX, () => (written.value = {}));

const keyOf = (account: string) => `${PREFIX}${gameKey()}.${account}`;

export function memoryOf(account: string): Memory {
  const stored = written.value[keyOf(account)] ?? recall<Memory>(keyOf(account));
  return stored?.version === 1 ? stored : { version: 1, mark: null, unseen: [], watched: [] };
}

export function update(account: string, changes: Partial<Memory>): void {
  const memory = { ...memoryOf(account), ...changes };
  remember(keyOf(account), memory);
  written.value = { [keyOf(account)]: memory };
}

/** The page that shows an event, if that may be a result of the account's. */
export function pageOf(account: string, event: Schemas["EventFields"]): string | null {
  if (event.type === "sold") return event.seller === account ? `/cards/${event.card}` : null;
  if (event.type === "tournament_drawn") return `/tournaments/${event.tournament}`;
  if (event.type === "ladder_fought") return `/ladder/${event.request}`;
  if (!ENDINGS.test(event.type)) return null;
  return "duel" in event ? `/duels/${event.duel}` : "match" in event ? `/matches/${event.match}` : null;
}

/** Adds the results that the inbox has gained since the mark. */
export async function catchUp(address: string): Promise<void> {
  const through = news.peek()?.index.last_event ?? 0;
  const { mark } = memoryOf(address);
  if (mark === through && isConnected.peek()) return;
  const recent = { since: Math.floor(now.peek() - FIRST_VISIT.seconds), limit: FIRST_VISIT.results };
  const wanted = mark === null ? recent : { after: mark, limit: MOST_RESULTS };
  const found = (await get("/v1/accounts/{address}/inbox", { address, ...wanted })).items.map(resultOf);

  // Another tab, or another call, may have got further in the meantime.
  const latest = memoryOf(address);
  const isNew = ({ id, path }: Result) => id > (latest.mark ?? 0) && !latest.watched.includes(path);
  update(address, {
    mark: Math.max(through, found[0]?.id ?? 0, latest.mark ?? 0),
    unseen: [...found.filter(isNew), ...latest.unseen].slice(0, MOST_RESULTS),
    watched: latest.watched.filter((path) => !found.some((it) => it.path === path)),
  });
}
