// The outbox: signed transactions, saved before they are sent and kept until their outcome is seen.
// It lives only in `localStorage`, so every tab, and the next visit, sees the same entries.

import { channel } from "../lib/channel.js";
import { PlayError, config } from "../play.js";
import { forget, keysUnder, recall, remember } from "../storage.js";

/**
 * @typedef {"signed" | "sent" | "included" | "final" | "settled" | "done" | "failed" | "dropped" | "unknown"} Stage
 * `signed`: the node may not have it yet. `settled`: its request's result is certain. `done`: the
 * index shows all of its effects. `failed` spent only the fee, and `dropped` spent nothing.
 * `unknown` is in a final block so old that the node no longer knows what it did.
 */

/**
 * @typedef {object} Progress
 * @property {Stage} stage
 * @property {number | null} block
 * @property {number | null} request
 * @property {number | null} [match] The one that it opened, once that is final.
 * @property {number | null} duel
 * @property {number | null} due When its request's beacon round is published.
 * @property {import("../lib/types.js").Schemas["Failure"] | null} error
 * @property {boolean} [seen] The player has had its outcome in front of them.
 */

/**
 * @typedef {object} Origin
 * @property {1} version
 * @property {string} account
 * @property {import("../play.js").Action} action
 * @property {number} created Unix milliseconds.
 * @property {number} since When it reached its stage, in Unix milliseconds.
 * @typedef {Origin & Progress & import("../signing.js").Signed} Entry
 */

const VERSION = 1;

const { listen, notify } = channel();
/** One key for each transaction, so that two tabs can't overwrite each other's. */
let prefix = "";

/** Call it before anything else here. */
export async function openOutbox() {
  const { genesis_hash, contract } = await config();
  prefix = `chimera.transaction.${genesis_hash}.${contract}.`;
  window.addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(prefix)) notify();
  });
}

/** Hears of any change, in this tab or another. */
export const onOutboxChange = listen;

/** Oldest first. */
export function entries() {
  return keysUnder(prefix)
    .flatMap((key) => entry(key.slice(prefix.length)) ?? [])
    .sort((a, b) => a.created - b.created);
}

/**
 * @param {string} hash
 * @returns {Entry | null}
 */
export function entry(hash) {
  const stored = recall(prefix + hash);
  return stored?.version === VERSION ? stored : null;
}

/**
 * Saving a transaction is what sends it: follow.js takes it from here.
 * @param {import("../signing.js").Signed} signed
 * @param {string} account
 * @param {import("../play.js").Action} action
 */
export function add(signed, account, action) {
  const created = Date.now();
  const unknown = { block: null, request: null, duel: null, due: null, error: null };
  /** @type {Entry} */
  const added = {
    version: VERSION,
    ...signed,
    account,
    action,
    created,
    since: created,
    stage: "signed",
    ...unknown,
  };
  if (!remember(prefix + signed.hash, added)) {
    throw new PlayError(
      "no_storage",
      "This browser can't save the transaction, so nothing was sent. Allow this site to store data.",
    );
  }
  notify();
}

/**
 * Records news of `before`, unless the entry has since been dismissed or moved on by a fresher answer.
 * @param {Entry} before
 * @param {Partial<Progress>} news
 */
export function amend(before, news) {
  const stored = entry(before.hash);
  if (stored?.stage !== before.stage) return;
  const amended = { ...stored, ...news };
  if (JSON.stringify(amended) === JSON.stringify(stored)) return;
  if (amended.stage !== stored.stage) amended.since = Date.now();
  remember(prefix + before.hash, amended);
  notify();
}

/** @param {string} hash */
export function discard(hash) {
  forget(prefix + hash);
  notify();
}

/**
 * Whether no block is known to hold it, though one still may.
 * @param {Entry} entry
 */
export function awaitsBlock({ stage }) {
  return stage === "signed" || stage === "sent";
}

/**
 * Whether it is still unknown if it will take effect.
 * @param {Entry} entry
 */
export function isUncertain(entry) {
  return awaitsBlock(entry) || entry.stage === "included";
}

/** @param {Entry} entry */
export function isOver({ stage }) {
  return ["done", "failed", "dropped", "unknown"].includes(stage);
}
