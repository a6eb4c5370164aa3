// The input and output of one match client: the chain, the relay, storage and transactions.
// Every decision is the wasm's.

import { deployment, get } from "../lib/api.js";
import { sentence } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { steadySleep, unlessAborted } from "../lib/waits.js";
import { successOf } from "../play.js";
import { MatchClient } from "../wasm/play.js";
import { duties } from "./duties.js";
import { relayLink } from "./relay.js";
import { saveSeat } from "./seats.js";
import { isPaired, keyOf } from "./sides.js";

/**
 * @import { Battle, SightedMatch } from "../lib/types.js"
 * @import { Action } from "../play.js"
 * @typedef {import("./seats.js").Stored & {key: string, account: string}} Seat
 * @typedef {object} MatchState
 * @property {SightedMatch} match
 * @property {import("../wasm/play.js").MatchPlan} plan
 * @property {Battle | null} battle
 * @property {string | null} trouble What stands in the way of play.
 * @property {import("./duties.js").Errand | null} errand A spectator has none.
 * @property {boolean} resigning
 * @typedef {ReturnType<typeof runMatch>} Runner
 */

const POLL_MS = 1000;

/**
 * @param {number} id
 * @param {Seat | null} seat A spectator has none. Hold its lock until `ended`.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function runMatch(id, seat, signal, onChange) {
  const client = new MatchClient(deployment().contract, id, seat?.text, randomBytes());
  const errands = seat && duties(id, seat.account, signal, () => input(() => {}));
  const relay = relayLink(
    id,
    (isConnected) => input(() => client.setConnected(isConnected)),
    (message) => input((now) => client.hear(message, now)),
  );
  /** @type {SightedMatch | undefined} */
  let match;
  /** @type {MatchState | null} */
  let state = null;
  /** @type {{chain?: string, storage?: string}} */
  const troubles = {};
  let resigning = false;
  let hasStopped = false;
  /** Each input's consequences wait for the last one's, so that saves can't overtake each other. */
  let reacting = Promise.resolve();

  /** @param {(now: number) => void} feed */
  function input(feed) {
    if (hasStopped || signal.aborted) return;
    feed(performance.now());
    reacting = reacting.then(react).catch(reportError);
  }

  async function react() {
    await save();
    if (hasStopped || signal.aborted || !match) return;
    for (const message of client.outgoing()) relay.send(message);
    relay.want(client.wantsRelay());
    const plan = client.plan(performance.now());
    if (!plan) return;
    errands?.perform(plan.duty, match.block);
    const trouble = troubles.storage ?? troubles.chain ?? relay.refusal();
    const errand = errands?.errand() ?? null;
    state = { match, plan, battle: client.battle() ?? null, trouble, errand, resigning };
    onChange();
  }

  /** If it fails, the client lets nothing out, and the next look at the chain tries again. */
  async function save() {
    try {
      for (let text = client.unsaved(); seat && text; text = client.unsaved()) {
        await saveSeat(seat.key, { text, created: seat.created });
        client.saved(text);
      }
      delete troubles.storage;
    } catch (error) {
      troubles.storage = sentence(error);
    }
  }

  /** @returns {Promise<boolean>} Whether the seat can still have a part in the match. */
  async function look() {
    const noteLook = errands?.beginLook();
    /** @type {SightedMatch} */
    const seen = await unlessAborted(signal, successOf(`/play/matches/${id}?held=${client.length()}`));
    if (seat && isPaired(seen) && keyOf(seen, seat.account) !== seat.key) return false;
    // Whatever cut the server off may have cut the socket too, and left it looking open.
    if (troubles.chain && state?.plan.connected) relay.renew();
    input((now) => {
      client.see(seen.sighting, now);
      match = seen;
      noteLook?.();
      delete troubles.chain;
    });
    if (seen.length > client.length()) void takePrunedProof();
    return true;
  }

  /** The node no longer has the block that carried it. If the index has not either, the next look asks again. */
  async function takePrunedProof() {
    const indexed = await get(`matches/${id}`).catch(() => null);
    if (indexed) input((now) => client.takeProof(indexed.proof, now));
  }

  async function run() {
    try {
      while (!signal.aborted) {
        try {
          if (!(await look())) return true;
        } catch (error) {
          input(() => (troubles.chain = sentence(error)));
        }
        await reacting;
        if (state?.plan.phase === "over") return true;
        await unlessAborted(signal, steadySleep(POLL_MS)).catch(() => {});
      }
      return false;
    } finally {
      hasStopped = true;
      relay.want(false);
      await reacting;
      client.free();
    }
  }

  return {
    /** Null until the chain has first been read. */
    state: () => state,
    /**
     * @param {number} step
     * @param {string} choice
     */
    choose: (step, choice) => input((now) => client.choose(step, choice, now)),
    resign: () =>
      input((now) => {
        client.resign(now);
        resigning = true;
      }),
    /** @param {Action} action */
    send: (action) => errands?.offer(action),
    retry: () => errands?.retry(),
    /** Whether the seat is of no more use. Nothing is saved or signed after it. */
    ended: run(),
  };
}
