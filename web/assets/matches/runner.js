// The input and output of one match client: the chain, the relay, storage and transactions.
// Every decision is the wasm's.

import { get } from "../lib/api.js";
import { sentence } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { steadySleep, unlessAborted } from "../lib/waits.js";
import { hasCode, successOf } from "../play.js";
import { current } from "../wallet.js";
import { MatchClient } from "../wasm/play.js";
import { duties, signsUnprompted } from "./duties.js";
import { relayLink } from "./relay.js";
import { saveSeat } from "./seats.js";
import { keyOf } from "./sides.js";

/**
 * @import { Battle, SightedMatch } from "../lib/types.js"
 * @import { Action } from "../play.js"
 * @typedef {import("./seats.js").Stored & import("../wasm/play.js").SeatFacts} Seat
 * @typedef {object} MatchState
 * @property {SightedMatch} match
 * @property {import("../wasm/play.js").MatchPlan} plan
 * @property {Battle | null} battle
 * @property {Action | null} offer What the player may choose to send, with a seat or without.
 * @property {boolean} hasBegun Whether running out of time would be a forfeit, and not a refund.
 * @property {string | null} trouble What stands in the way of play.
 * @property {import("./duties.js").Errand | null} errand A spectator has none.
 * @property {boolean} resigning
 * @typedef {ReturnType<typeof runMatch>} Runner
 * @typedef {"spent" | "displaced" | "stopped"} Ending A `spent` seat is of no more use. A `displaced`
 *   seat's opening was not final, and a reorg has taken its id away.
 */

const POLL_MS = 1000;

/**
 * @param {string} contract
 * @param {number} id
 * @param {Seat | null} seat A spectator has none. Hold its lock until `ended`.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function runMatch(contract, id, seat, signal, onChange) {
  const isUnprompted = seat !== null && signsUnprompted(seat.account);
  const client = new MatchClient(contract, id, seat?.text, randomBytes(), isUnprompted);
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

  for (const sign of seat && !isUnprompted ? ["click", "keyup"] : []) {
    addEventListener(sign, () => input((now) => client.attended(now)), { signal });
  }

  /**
   * Every look at the chain is an input, whether or not it succeeds, so the client ticks each second.
   * @param {(now: number) => void} feed
   */
  function input(feed) {
    if (hasStopped || signal.aborted) return;
    feed(performance.now());
    client.tick(performance.now());
    reacting = reacting.then(react).catch(reportError);
  }

  async function react() {
    await save();
    if (hasStopped || signal.aborted || !match) return;
    for (const message of client.outgoing()) relay.send(message);
    // After a reorg the client unwants the socket once, and so joins again under the new acceptance.
    relay.want(client.wantsRelay());
    const plan = client.plan(performance.now());
    if (!plan) return;
    errands?.perform(plan.duty, match.block);
    const trouble = troubles.storage ?? troubles.chain ?? relay.refusal();
    const errand = errands?.errand() ?? null;
    const viewer = seat ? null : current();
    const offer = (viewer ? client.offerWithoutSeat(viewer.address) : plan.offer) ?? null;
    const [battle, hasBegun] = [client.battle() ?? null, client.hasBegun()];
    state = { match, plan, battle, offer, hasBegun, trouble, errand, resigning };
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

  /** @returns {Promise<Ending | null>} Null while the client should go on. */
  async function look() {
    const noteLook = errands?.beginLook();
    /** @type {SightedMatch} */
    const seen = await unlessAborted(signal, successOf(`/play/matches/${id}?held=${client.length()}`));
    if (seat?.id === null && keyOf(seen, seat.account) !== seat.key) return "displaced";
    // Whatever cut the server off may have cut the socket too, and left it looking open.
    if (troubles.chain && state?.plan.connected) relay.renew();
    let hasPart = true;
    input((now) => {
      hasPart = client.see(seen.sighting, now);
      resigning &&= seen.keys[1] === match?.keys[1];
      match = seen;
      noteLook?.();
      delete troubles.chain;
    });
    if (seen.length > client.length()) void takePrunedProof();
    await reacting;
    return hasPart && state?.plan.phase !== "over" ? null : "spent";
  }

  /** The node no longer has the block that carried it. If the index has not either, the next look asks again. */
  async function takePrunedProof() {
    const proof = (await get(`matches/${id}`).catch(() => null))?.proof;
    if (proof) input((now) => client.takeProof(proof, now));
  }

  /** @returns {Promise<Ending>} */
  async function run() {
    try {
      while (!signal.aborted) {
        try {
          const ending = await look();
          if (ending) return ending;
        } catch (error) {
          if (seat?.id === null && hasCode(error, "no_such_match")) return "displaced";
          input(() => (troubles.chain = sentence(error)));
        }
        await unlessAborted(signal, steadySleep(POLL_MS)).catch(() => {});
      }
      return "stopped";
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
    /** Nothing is saved or signed once this has settled. */
    ended: run(),
  };
}
