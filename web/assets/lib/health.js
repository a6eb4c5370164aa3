// Whether the server, the node, the chain, the indexer, the keeper and the beacon are at work.

import { chainStatus, hasCode } from "../play.js";
import { indexPosition } from "./api.js";
import { channel } from "./channel.js";
import { observeTime } from "./clock.js";

/**
 * @import { ChainStatus } from "../play.js"
 * @typedef {"server" | "node" | "halted" | "indexer" | "keeper" | "beacon"} Outage
 * @typedef {object} Health
 * @property {Outage[] | null} outages Null until the first check ends.
 * @property {boolean} streaming Whether the stream of events is open.
 * @property {ChainStatus["pace"] | null} pace
 * @property {number} waiting How many requests are in the queue.
 */

const POLL_MS = 5000;
/** A working indexer takes a fraction of this to index a finalized block. */
const INDEX_PATIENCE_MS = 8000;
/** A healthy chain's clock lags by up to 34 s. */
const HALTED_LAG_SECONDS = 60;
/** This computer's clock may be wrong, so the best block must also be seen to stand still. */
const HALTED_STILL_MS = 15_000;

/** @type {Health} */
let known = { outages: null, streaming: false, pace: null, waiting: 0 };
const changes = channel();
/** @type {Promise<void> | undefined} */
let checking;
/** The best block, and when it was first seen. */
let best = { block: -1, seen: 0 };
/** The finalized block that the index must reach next, and when it was first seen. */
let target = { block: -1, seen: 0 };

export function health() {
  return known;
}

/**
 * The first of these outages that is going on.
 * @template {Outage} Kind
 * @param {...Kind} kinds
 */
export function outageAmong(...kinds) {
  return kinds.find((kind) => known.outages?.includes(kind)) ?? null;
}

export const onHealthChange = changes.listen;

export function watchHealth() {
  const checkIfSeen = () => document.hidden || checkHealth();
  document.addEventListener("visibilitychange", checkIfSeen);
  setInterval(checkIfSeen, POLL_MS);
  void checkHealth();
}

/** Brings `health()` up to date. It never fails. */
export function checkHealth() {
  checking ??= check().finally(() => (checking = undefined));
  return checking;
}

/** @param {boolean} streaming */
export function noteStream(streaming) {
  report({ streaming });
}

async function check() {
  const [chain, index] = await Promise.allSettled([chainStatus(), indexPosition()]);
  if (chain.status === "rejected") {
    const serverAnswers = index.status === "fulfilled" || hasCode(chain.reason, "connection");
    return report({ outages: [serverAnswers ? "node" : "server"] });
  }
  const status = chain.value;
  observeTime(status.time);
  /** @type {Outage[]} */
  const outages = [];
  if (isHalted(status)) outages.push("halted");
  else if (status.queue.stalled) outages.push(status.queue.stalled);
  if (index.status === "rejected" || isBehind(index.value, status)) outages.push("indexer");
  report({ outages, pace: status.pace, waiting: status.queue.waiting });
}

/** @param {ChainStatus} status */
function isHalted({ best: block, time, pace }) {
  if (block !== best.block) best = { block, seen: Date.now() };
  // An instant chain makes a block only when it has something to put in it.
  if (pace.inclusion === 0) return false;
  return Date.now() / 1000 - time > HALTED_LAG_SECONDS && Date.now() - best.seen > HALTED_STILL_MS;
}

/**
 * @param {{ready: boolean, block: number}} index
 * @param {ChainStatus} status
 */
function isBehind({ ready, block }, { finalized }) {
  if (block >= Math.min(target.block, finalized)) target = { block: finalized, seen: Date.now() };
  return !ready || Date.now() - target.seen > INDEX_PATIENCE_MS;
}

/** @param {Partial<Health>} news */
function report(news) {
  const before = JSON.stringify(known);
  known = { ...known, ...news };
  if (JSON.stringify(known) !== before) changes.notify();
}
