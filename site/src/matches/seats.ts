// Seats: a player's key, deck and transcript in one match. They are in IndexedDB, as a tab that
// takes one over must read the last tab's last write, which `localStorage` does not promise.

import { type SeatFacts, seatFacts } from "#play";
import { PlayError, attempt } from "../lib";
import { gameKey } from "../server";

/** `created` is in Unix milliseconds. */
type Stored = { text: string; created: number };
export type Seat = Stored & SeatFacts;

const STORE = "seats";
const NO_STORAGE =
  "This browser can't save the match, so nothing was sent. Make room, and allow this site to store data.";

let database: Promise<IDBDatabase> | undefined;

const withFacts = (stored: Stored): Seat => ({ ...stored, ...seatFacts(stored.text) });

/** Every seat in this game, of any account. One that a later release wrote must not hide the others. */
export async function storedSeats(): Promise<Seat[]> {
  const all: Stored[] = await inStore("readonly", (store) => store.getAll());
  return all.flatMap((stored) => attempt(() => withFacts(stored)).value ?? []);
}

/** `key` is the address of the seat's key. To play from the seat, hold its lock first. */
export async function readSeat(key: string): Promise<Seat | undefined> {
  const stored: Stored | undefined = await inStore("readonly", (store) => store.get(key));
  return stored && withFacts(stored);
}

/** Returns once it is on the disk. */
export async function saveSeat(key: string, seat: Stored): Promise<void> {
  await inStore("readwrite", (store) => store.put(seat, key));
}

/** One that can't be deleted does no harm, and is tried again on the next visit. */
export async function forgetSeat(key: string): Promise<void> {
  await inStore("readwrite", (store) => store.delete(key)).catch(() => {});
}

async function inStore<T>(
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  try {
    const transaction = (await (database ??= open())).transaction(STORE, mode, { durability: "strict" });
    const request = work(transaction.objectStore(STORE));
    await new Promise((resolve, reject) =>
      Object.assign(transaction, { oncomplete: resolve, onabort: reject }),
    );
    return request.result;
  } catch {
    // The browser may have closed the connection, so the next try opens another.
    database = undefined;
    throw new PlayError("no_storage", NO_STORAGE);
  }
}

async function open(): Promise<IDBDatabase> {
  const request = indexedDB.open(`chimera.matches.${gameKey()}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  return request.result;
}
