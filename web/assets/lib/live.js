// Regions of a page that read the API again whenever something happens on the chain.

import { failure, loading } from "../parts/states.js";
import { observeTime } from "./clock.js";
import { fill, h, landmark } from "./dom.js";

/** A block's events arrive together, and a busy chain should not make a busy page. */
const GATHER_MS = 400;
/** Deadlines pass without any event. */
const POLL_MS = 10_000;

const changes = new EventTarget();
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
  changes.dispatchEvent(new Event("change"));
}

/**
 * A region that shows `draw(await load())`, and is redrawn only when the data differs.
 * @template Data
 * @param {AbortSignal} signal Ends the updates.
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => import("./dom.js").Child} draw
 */
export function live(signal, load, draw) {
  const region = h("div", "stack wide", loading());
  /** @type {string | undefined} */
  let shown;
  let started = 0;
  let finished = 0;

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
    } catch (error) {
      if (overtaken() || (!asked && finished > 0)) return;
      shown = undefined;
      fill(region, failure(error, refresh));
    }
    finished = turn;
  }

  const refresh = () => update(true);
  changes.addEventListener("change", () => void update(false), { signal });
  void refresh();
  return Object.assign(region, { refresh });
}

/** Browsers allow six connections to a host, so a hidden tab gives up its stream. */
function listen() {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource("/v1/events");
  stream.onopen = () => {
    showConnection(true);
    scheduleRefresh();
  };
  stream.onerror = () => showConnection(false);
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

/** @param {boolean} connected */
function showConnection(connected) {
  const indicator = landmark("connection");
  indicator.classList.toggle("live", connected);
  indicator.textContent = connected ? "Live" : "Offline: reconnecting…";
}
