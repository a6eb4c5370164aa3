// Seats: a player's key, deck and transcript in one match. They are in IndexedDB, as a tab that
// takes one over must read the last tab's last write, which `localStorage` does not promise.

import { channel } from "../lib/channel.js";
import { PlayError, config } from "../play.js";
import { seatFacts } from "../wasm/play.js";

/**
 * @typedef {{text: string, created: number}} Stored `created` is in Unix milliseconds.
 * @typedef {import("../wasm/play.js").SeatFacts & {created: number}} Facts
 */

const STORE = "seats";

const changes = channel();
const otherTabs = new BroadcastChannel("chimera.seats");
otherTabs.onmessage = changes.notify;
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** Hears when a seat is added, in this tab or another. */
export const onNewSeat = changes.listen;

/** What may be known of every seat in this game, of any account, without its lock. */
export async function storedSeats() {
  /** @type {Stored[]} */
  const all = await inStore("readonly", (store) => store.getAll());
  return all.flatMap(({ text, created }) => {
    try {
      return { ...seatFacts(text), created };
    } catch {
      // A newer version of the site may have written it. It must not hide the others.
      return [];
    }
  });
}

/**
 * Hold the seat's lock first.
 * @param {string} key The address of its key.
 * @returns {Promise<Stored | undefined>}
 */
export function readSeat(key) {
  return inStore("readonly", (store) => store.get(key));
}

/**
 * Returns once it is on the disk.
 * @param {string} key
 * @param {Stored} seat
 */
export async function saveSeat(key, seat) {
  await inStore("readwrite", (store) => store.put(seat, key));
}

/** @param {string} text */
export async function addSeat(text) {
  const { key } = seatFacts(text);
  await saveSeat(key, { text, created: Date.now() });
  // Asks the browser not to evict it when space is short. It may say no.
  navigator.storage?.persist?.().catch(() => {});
  return key;
}

/** Call it once the seat's transaction is in the outbox, so that some tab serves it. */
export function announceSeat() {
  changes.notify();
  otherTabs.postMessage(null);
}

/**
 * One that can't be deleted does no harm, and is tried again on the next visit.
 * @param {string} key
 */
export async function forgetSeat(key) {
  await inStore("readwrite", (store) => store.delete(key)).catch(() => {});
}

/**
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} use
 * @returns {Promise<Result>}
 */
async function inStore(mode, use) {
  try {
    const transaction = (await (database ??= open())).transaction(STORE, mode, { durability: "strict" });
    const request = use(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch {
    // The browser may have closed the connection, so the next try opens another.
    database = undefined;
    throw new PlayError(
      "no_storage",
      "This browser can't save the match, so nothing was sent. Make room, and allow this site to store data.",
    );
  }
}

/** @returns {Promise<IDBDatabase>} */
async function open() {
  const { genesis_hash, contract } = await config();
  const request = indexedDB.open(`chimera.matches.${genesis_hash}.${contract}`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
