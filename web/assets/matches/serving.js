// Every seat in this browser is served by exactly one tab, whichever page that shows.

import { channel } from "../lib/channel.js";
import { steadySleep } from "../lib/waits.js";
import { onOutboxChange } from "../outbox/entries.js";
import { underWay } from "../outbox/under-way.js";
import { request } from "../play.js";
import { seatFacts } from "../wasm/play.js";
import { runMatch } from "./runner.js";
import { forgetSeat, onNewSeat, readSeat, storedSeats } from "./seats.js";

/**
 * @import { Ending } from "./runner.js"
 * @import { Facts } from "./seats.js"
 * @typedef {object} Post A seat, as this tab has it.
 * @property {Facts} facts
 * @property {number | null} id Null until its opening is in a block.
 * @property {import("./runner.js").Runner | null} runner Only while this tab holds the lock.
 * @property {boolean} elsewhere Another tab holds it.
 * @property {AbortController} tenure Aborting it lets the next tab have the lock.
 */

const POLL_MS = 1000;
const IDLE_POLL_MS = 10_000;
/** No transaction stays valid for this long, so an opening that is in no block by then never will be. */
const OPENING_LIFE_MS = 24 * 3600_000;

/** @type {Map<string, Post>} By the address of the key. */
const posts = new Map();
/** @type {Set<{id: number}>} The matches that this tab shows. */
const shown = new Set();
const changes = channel();
const otherTabs = new BroadcastChannel("chimera.handover");

export const onPostsChange = changes.listen;

export function allPosts() {
  return [...posts.values()];
}

/** @param {string | null} key */
export function postOf(key) {
  return posts.get(key ?? "");
}

/** @param {number | null} id */
export function isShown(id) {
  return [...shown].some((page) => page.id === id);
}

/**
 * @param {number} id
 * @param {AbortSignal} signal Aborts when the match's page is left.
 */
export function markShown(id, signal) {
  const page = { id };
  shown.add(page);
  signal.addEventListener("abort", () => shown.delete(page) && changes.notify());
  changes.notify();
}

/**
 * Asks the tab that has a seat to give it up. One that shows the match does so only if told to.
 * @param {string} key
 * @param {boolean} insists
 */
export function askFor(key, insists) {
  otherTabs.postMessage({ key, insists });
}

/** Returns once the stored seats are known. */
export async function startServing() {
  if (!navigator.locks) return;
  otherTabs.onmessage = ({ data: { key, insists } }) => {
    const post = posts.get(key);
    if (post?.runner && (insists || !isShown(post.id))) post.tenure.abort();
  };
  onNewSeat(serveAll);
  // A tab may be closed between saving a transaction and announcing its seat.
  onOutboxChange(serveAll);
  setInterval(serveAll, IDLE_POLL_MS);
  await serveAll();
}

async function serveAll() {
  for (const facts of await storedSeats().catch(() => [])) {
    if (posts.has(facts.key)) continue;
    const post = { facts, id: facts.id, runner: null, elsewhere: false, tenure: new AbortController() };
    posts.set(facts.key, post);
    changes.notify();
    // One that can't be read just now is found again by the next search.
    serve(post).catch(() => posts.delete(facts.key));
  }
}

/** @param {Post} post */
async function serve(post) {
  const name = `chimera.seat.${post.facts.key}`;
  for (;;) {
    const id = (post.id = post.facts.id ?? (await openedMatch(post.facts)));
    if (id === null) return;
    const playIfHeld = (/** @type {Lock | null} */ lock) => (lock ? play(post, id) : "stopped");
    let ending = await navigator.locks.request(name, { ifAvailable: true }, playIfHeld);
    while (ending === "stopped") {
      [post.runner, post.elsewhere] = [null, true];
      changes.notify();
      ending = await navigator.locks.request(name, playIfHeld);
    }
    if (ending === "spent") break;
    post.runner = null;
    await steadySleep(POLL_MS);
  }
  posts.delete(post.facts.key);
  changes.notify();
}

/**
 * @param {Post} post
 * @param {number} id
 * @returns {Promise<Ending>}
 */
async function play(post, id) {
  const stored = await readSeat(post.facts.key);
  if (!stored) return "spent";
  // Another tab may have stored the final id while this one waited for the lock.
  const seat = { ...stored, ...seatFacts(stored.text) };
  [post.id, post.tenure, post.elsewhere] = [seat.id ?? id, new AbortController(), false];
  post.runner = runMatch(seat.contract, post.id, seat, post.tenure.signal, changes.notify);
  changes.notify();
  const ending = await post.runner.ended;
  if (ending === "spent") await forgetSeat(seat.key);
  return ending;
}

/**
 * An opener's match in the best block. Finding it needs neither a receipt nor the index.
 * @param {Facts} facts
 */
async function openedMatch({ account, commitment, key, created }) {
  for (;;) {
    const found = await request(`/play/match-of/${account}/${commitment ?? key}`).catch(() => null);
    if (found && found.id !== null) return found.id;
    const isSent = underWay(account).some(({ action }) => "key" in action && action.key === key);
    const isLost = found !== null && !isSent;
    if (isLost && (Date.now() - created > OPENING_LIFE_MS || !(await readSeat(key)))) return null;
    await steadySleep(isLost && Date.now() - created > 6 * IDLE_POLL_MS ? IDLE_POLL_MS : POLL_MS);
  }
}
