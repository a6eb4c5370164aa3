// Putting an action in the outbox. Until `send` returns, nothing of the action has left for the chain.

import { sleep, unlessAborted } from "../lib/waits.js";
import { PlayError, hasCode } from "../play.js";
import { sign } from "../signing.js";
import { add, awaitsBlock, entry } from "./entries.js";
import { advance, isRefusal } from "./follow.js";
import { repeatsOf, underWay } from "./under-way.js";

/**
 * @import { Action } from "../play.js"
 * @import { Account } from "../wallet.js"
 * @typedef {"preparing" | "signing" | "mapping" | "settling"} Step
 * @typedef {object} Sender
 * @property {Account} account
 * @property {AbortSignal} signal Aborting it stops the action, whatever the wallet does later.
 * @property {(step: Step) => void} onStep
 * @property {() => Promise<void>} agreeToMap Throws unless the player wants the account mapped.
 * @property {number} [replace] See `sign`.
 */

/** @type {Action} */
const MAP_ACCOUNT = { type: "map_account" };
/** @type {Action} */
const SETTLE = { type: "settle" };
const BLOCK_POLL_MS = 200;

/** @type {Set<string>} */
const signingHere = new Set();

/**
 * Runs `work` unless the account is busy signing. Two transactions that were prepared together
 * would get the same nonce, and only one of them could take effect.
 * @param {Account} account
 * @param {() => Promise<void>} work
 */
export async function exclusively({ address }, work) {
  const busy = new PlayError(
    "busy_signing",
    "Another transaction is being signed, here or in another tab. Finish or cancel that one first.",
  );
  if (signingHere.has(address)) throw busy;
  signingHere.add(address);
  try {
    // Locks reach across tabs, but a page that is served over plain HTTP has none.
    if (!navigator.locks) return await work();
    await navigator.locks.request(`chimera.signing.${address}`, { ifAvailable: true }, (lock) =>
      lock ? work() : Promise.reject(busy),
    );
  } finally {
    signingHere.delete(address);
  }
}

/**
 * Call it within `exclusively`. If it throws, the action was not sent and never will be.
 * @param {Action} action
 * @param {Sender} sender
 */
export async function send(action, sender) {
  try {
    await signAndSave(action, sender);
  } catch (error) {
    if (hasCode(error, "unmapped")) {
      await sendFirst(MAP_ACCOUNT, "mapping", sender, sender.agreeToMap);
      await signAndSave(action, sender);
    } else if (hasCode(error, "queue_stalled")) {
      // Each settlement clears one round, so several may be needed. One that fails ends the tries.
      await sendFirst(SETTLE, "settling", sender);
      await send(action, sender);
    } else throw error;
  }
}

/**
 * @param {Action} action
 * @param {Sender} sender
 */
async function signAndSave(action, { account, signal, onStep, replace }) {
  onStep("preparing");
  await unlessAborted(signal, handOverEarlier(account));
  const signing = sign(action, account, signal, () => onStep("signing"), replace);
  const signed = await unlessAborted(signal, signing);
  signal.throwIfAborted();
  add(signed, account.address, action);
  return signed.hash;
}

/**
 * The next nonce comes from the node's pool, so the node must first have every earlier transaction.
 * @param {Account} account
 */
async function handOverEarlier({ address }) {
  for (const earlier of underWay(address).filter(({ stage }) => stage === "signed")) {
    await advance(earlier).catch((error) => {
      // One that the server will never take must not stand in the way of a reveal.
      if (isRefusal(error)) return;
      throw new PlayError(
        "earlier_unsent",
        "Your last transaction is not known to have reached the chain, so this one was not sent. Try again once it has.",
      );
    });
  }
}

/**
 * Returns once a block has an action without which the player's own would be refused.
 * @param {Action} action
 * @param {Step} step
 * @param {Sender} sender
 * @param {() => Promise<void>} [agree] Throws unless the player wants the action sent.
 */
async function sendFirst(action, step, sender, agree) {
  let hash = repeatsOf(action, sender.account.address).find(awaitsBlock)?.hash;
  if (!hash) {
    await agree?.();
    hash = await signAndSave(action, sender);
  }
  sender.onStep(step);
  let sent = entry(hash);
  for (; sent && awaitsBlock(sent); sent = entry(hash)) {
    await unlessAborted(sender.signal, sleep(BLOCK_POLL_MS));
  }
  if (sent?.error) throw new PlayError(sent.error.code, sent.error.message);
}
