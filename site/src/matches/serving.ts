// Every seat in this browser is served by exactly one tab, whichever page that shows.

import { computed, effect, signal } from "@preact/signals";
import { sleep } from "../lib";
import { entries } from "../outbox";
import { get, nextChange } from "../server";
import { type Ending, Runner } from "./runner";
import { type Seat, forgetSeat, readSeat, storedSeats } from "./seats";

/** A seat, as this tab has it. */
interface Served {
  facts: Seat;
  /** Null until its opening is in a block. */
  id: number | null;
  /** Only while this tab holds the lock. Aborting `tenure` lets the next tab have it. */
  runner?: Runner;
  tenure?: AbortController;
  /** Another tab holds the lock. */
  elsewhere?: boolean;
}

const RETRY_MS = 1000;
const BETWEEN_SEARCHES_MS = 10_000;
/** No transaction stays valid for this long, so an opening that is in no block by then never will be. */
const OPENING_LIFE_MS = 24 * 3600_000;

const served = signal<Record<string, Served | null>>({});
const otherTabs = new BroadcastChannel("chimera.handover");

export const posts = computed(() =>
  Object.values(served.value).flatMap((it) => (it ? { ...it, state: it.runner?.state.value ?? null } : [])),
);
/** The match whose page this tab shows. */
export const shownMatch = signal<number | null>(null);
export const isShown = (id: number | null): boolean => id !== null && shownMatch.value === id;

/** Asks the tab that has a seat to give it up. One that shows the match does so only if this one insists. */
export const askFor = (key: string, insists: boolean): void => otherTabs.postMessage({ key, insists });

/** Returns once the stored seats are known. */
export async function startServing(): Promise<void> {
  if (!navigator.locks) return;
  otherTabs.onmessage = ({ data: { key, insists } }) => {
    const post = served.value[key];
    if (post && (insists || !isShown(post.id))) post.tenure?.abort();
  };
  // A new seat's transaction comes to the outbox, whichever tab signs it.
  effect(() => void (entries.value.length > 0 && serveAll()));
  // A seat that could not be read is found again.
  setInterval(serveAll, BETWEEN_SEARCHES_MS);
  await serveAll();
}

const note = (key: string, post: Served | null) => void (served.value = { ...served.value, [key]: post });

async function serveAll(): Promise<void> {
  for (const facts of await storedSeats().catch(() => [])) {
    if (!served.value[facts.key]) serve(facts).catch(() => note(facts.key, null));
  }
}

async function serve(facts: Seat): Promise<void> {
  const lock = `chimera.seat.${facts.key}`;
  for (;;) {
    note(facts.key, { facts, id: facts.id });
    const id = facts.id ?? (await openedMatch(facts));
    if (id === null) return;
    const playIfHeld = async (held: Lock | null): Promise<Ending> => (held ? play(facts, id) : "stopped");
    let ending = await navigator.locks.request(lock, { ifAvailable: true }, playIfHeld);
    while (ending === "stopped") {
      note(facts.key, { facts, id, elsewhere: true });
      ending = await navigator.locks.request(lock, playIfHeld);
    }
    if (ending === "spent") return note(facts.key, null);
    await sleep(RETRY_MS);
  }
}

async function play(facts: Seat, guessedId: number): Promise<Ending> {
  const seat = await readSeat(facts.key);
  if (!seat) return "spent";
  // Another tab may have stored the final id while this one waited for the lock.
  const [id, tenure] = [seat.id ?? guessedId, new AbortController()];
  const runner = new Runner(id, seat, tenure.signal);
  note(facts.key, { facts, id, runner, tenure });
  const ending = await runner.ended;
  if (ending === "spent") await forgetSeat(seat.key);
  return ending;
}

/** An opener's match in the best block. Finding it needs neither a receipt nor the index. */
async function openedMatch({ account: opener, commitment, key, created }: Seat): Promise<number | null> {
  for (;;) {
    const nextOpening = nextChange(({ type }) => type === "match_opened");
    const found = await get("/play/match-of/{opener}/{key}", { opener, key: commitment ?? key }).catch(
      () => null,
    );
    if (found && found.id !== null) return found.id;
    if (found && (Date.now() - created > OPENING_LIFE_MS || !(await readSeat(key)))) return null;
    await (found ? nextOpening : sleep(RETRY_MS));
  }
}
