// The one live feed: each best block's events, and how the chain and the index are doing. It is a
// WebSocket, because those don't count towards a browser's six connections to a host.

import { batch, computed, signal } from "@preact/signals";
import { retryPause, sleep, until } from "../lib/waits";
import type { Schemas } from "./types";

export type Block = Schemas["FeedBlock"];

/** What pages must read again. With `everything`, some blocks may have been missed. */
export interface Change {
  everything: boolean;
  /** Blocks that were just included, finalized or dropped, which the `/play` routes show. */
  onChain: Block[];
  /** Blocks that were just indexed or dropped, which the `/v1` routes show. */
  inIndex: Block[];
  /** The accounts that sent or were sent tokens. */
  paid: string[];
}

/** The server speaks at least every 5 s. */
const LONGEST_SILENCE_MS = 15_000;
/** How long the server gets to show that it answers plain requests. */
const PROBE_MS = 4000;
/** How long pages get to read the index again before they lose what the feed had told of. */
const HANDOVER_MS = 2000;

/** The latest message. */
export const news = signal<Schemas["News"] | null>(null);
/** Null until the first attempt to connect has ended. */
export const isConnected = signal<boolean | null>(null);
/** Until this settles, outages are unknown, and an answer that is read could miss an event for good. */
export const feedStarted = until(() => isConnected.value !== null);
/** The best chain's blocks with events that pages don't have from the index yet, oldest first. */
export const unindexed = signal<Block[]>([]);
export const unindexedEvents = computed(() => unindexed.value.flatMap(({ events }) => events));
/** Pages show all that happened up to this block. */
export const indexedThrough = signal(0);

/** The latest block with an event that the feed has told of as included, as final, and as indexed. */
export const toldOf = { best: 0, finalized: 0, indexed: 0 };

const listeners = new Set<(change: Change) => unknown>();
let held: Block[] = [];
let handovers = Promise.resolve();

/** A listener that returns a promise delays the removal of indexed blocks from `unindexed`. */
export function onChange(listener: (change: Change) => unknown): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Returns at the next change that matters. Call it before reading the chain, so that none is missed. */
export function nextChange(matters: (event: Block["events"][number]) => boolean): Promise<void> {
  return new Promise((resolve) => {
    const stop = onChange(({ everything, onChain }) => {
      if (everything || onChain.some(({ events }) => events.some(matters))) resolve(stop());
    });
  });
}

export function socketAt(path: string): WebSocket {
  return new WebSocket(location.origin.replace(/^http/, "ws") + path);
}

export async function keepListening(): Promise<never> {
  for (let failures = 0; ; failures++) {
    const socket = socketAt("/play/feed");
    const isOpen = signal(true);
    socket.onclose = () => (isOpen.value = false);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    for (let last = news.value; isOpen.value; last = news.value) {
      await until(() => news.value !== last || !isOpen.value, LONGEST_SILENCE_MS);
      if (news.value === last) break;
      failures = 0;
    }
    socket.onmessage = null;
    socket.close();
    isConnected.value = false;
    await doWithoutFeed();
    await sleep(retryPause(failures));
  }
}

/** A proxy may refuse the socket and pass other requests. Pages then read everything after each try. */
async function doWithoutFeed(): Promise<void> {
  const response = await fetch("/ready", { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => null);
  const index: Partial<Schemas["Readiness"]> | undefined = await response?.json().catch(() => {});
  if (!index) return;
  held = [];
  Object.assign(toldOf, { best: 0, finalized: 0, indexed: 0 });
  handOver({ everything: true, onChain: [], inIndex: unindexed.value, paid: [] }, index.block ?? 0);
}

/** Pages lose what the feed had told of only once they have read it in the index. */
function handOver(change: Change, indexed: number): void {
  const told = Promise.all([...listeners].map((listener) => listener(change)));
  const { everything, inIndex: gone } = change;
  handovers = handovers.then(async () => {
    if (gone.length > 0 || everything) await Promise.race([told, sleep(HANDOVER_MS)]);
    batch(() => {
      if (gone.length > 0) unindexed.value = unindexed.value.filter((block) => !gone.includes(block));
      indexedThrough.value = indexed;
    });
  });
}

function hear(message: Schemas["News"]): void {
  const [before, { index, paid }] = [news.value, message];
  const added = message.blocks.filter(({ hash }) => !held.some((block) => block.hash === hash));
  const known = [...held, ...added];
  held = known.filter(({ hash }) => message.unindexed.includes(hash));
  const gone = known.filter((block) => !held.includes(block));
  const [wasFinal, isFinal] = [before, message].map((it) => it?.chain?.finalized ?? 0);
  const finalized = held.filter(({ number }) => number > wasFinal && number <= isFinal);
  const everything = isConnected.value === false || (before !== null && message.gaps !== before.gaps);
  toldOf.indexed = index.last_event_block;
  // An event that is indexed is final too, but the index may have a better node than this server.
  const latest = (tip = 0) =>
    Math.max(0, ...[toldOf.indexed, ...held.map(({ number }) => number)].filter((it) => it <= tip));
  [toldOf.best, toldOf.finalized] = [latest(message.chain?.best), latest(isFinal)];
  batch(() => {
    [news.value, isConnected.value] = [message, true];
    if (added.length > 0) unindexed.value = [...unindexed.value, ...added];
  });
  handOver({ everything, onChain: [...added, ...finalized, ...gone], inIndex: gone, paid }, index.block);
}
