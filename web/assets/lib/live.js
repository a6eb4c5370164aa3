// Regions of a page that read the API again whenever something happens on the chain.

import { failure, loading } from "../parts/states.js";
import { channel } from "./channel.js";
import { observeTime } from "./clock.js";
import { fill, h } from "./dom.js";
import { noteStream } from "./health.js";
import { sleep } from "./waits.js";

/** A block's events arrive together, and a busy chain should not make a busy page. */
const GATHER_MS = 400;
/** Deadlines pass without any event. */
const POLL_MS = 10_000;
/** Nor does the best block send any. */
const EAGER_POLL_MS = 1000;

const changes = channel();
/** @type {EventSource | undefined} */
let stream;
/** @type {number | undefined} */
let scheduled;

export function startLiveUpdates() {
  listen();
  document.addEventListener("visibilitychange", listen);
  setInterval(() => {
    if (stream?.readyState === EventSource.CLOSED) listen();
    if (!document.hidden) refreshAll();
  }, POLL_MS);
}

export function refreshAll() {
  changes.notify();
}

/** Hears whenever the regions read the API again. */
export const onRefresh = changes.listen;

/**
 * A region that shows `draw(await load())`, and is redrawn only when the data differs.
 * @template Data
 * @param {AbortSignal} signal Ends the updates.
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => import("./dom.js").Child} draw
 * @param {(data: Data) => boolean} [isWaiting] While it holds, the data is read every second.
 */
export function live(signal, load, draw, isWaiting) {
  const region = h("div", "stack wide", loading());
  /** @type {string | undefined} */
  let shown;
  let started = 0;
  let finished = 0;
  let waiting = false;

  /** @param {boolean} asked Whether the visitor waits for this load, and so must hear if it fails. */
  async function update(asked) {
    const turn = ++started;
    const overtaken = () => signal.aborted || turn < finished;
    try {
      const data = await load();
      if (overtaken()) return;
      const text = JSON.stringify(data);
      if (text !== shown) fill(region, draw(data));
      shown = text;
      waiting = isWaiting?.(data) ?? false;
    } catch (error) {
      if (overtaken() || (!asked && finished > 0)) return;
      shown = undefined;
      fill(region, failure(error, refresh));
    }
    finished = turn;
  }

  async function pollWhileWaiting() {
    while (!signal.aborted) {
      await sleep(EAGER_POLL_MS);
      if (waiting && !document.hidden && !signal.aborted) await update(false);
    }
  }

  const refresh = () => update(true);
  if (isWaiting) void pollWhileWaiting();
  changes.listen(() => void update(false), signal);
  void refresh();
  return Object.assign(region, { refresh });
}

/**
 * A region above every page, which is empty unless `load` gives something. It keeps quiet about a
 * failure, since the outages have their own notices.
 * @template Data
 * @param {() => Promise<Data | null>} load
 * @param {(data: Data) => import("./dom.js").Child} draw
 */
export function reminder(load, draw) {
  const quietly = () => load().catch(() => null);
  const region = live(new AbortController().signal, quietly, (data) => data !== null && draw(data));
  region.replaceChildren();
  return region;
}

/** Browsers allow six connections to a host, so a hidden tab gives up its stream. */
function listen() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource("/v1/events");
  stream.onopen = () => {
    noteStream(true);
    scheduleRefresh();
  };
  stream.onerror = () => noteStream(false);
  stream.onmessage = ({ data }) => {
    observeTime(JSON.parse(data).time);
    scheduleRefresh();
  };
}

function scheduleRefresh() {
  scheduled ??= setTimeout(() => {
    scheduled = undefined;
    refreshAll();
  }, GATHER_MS);
}
