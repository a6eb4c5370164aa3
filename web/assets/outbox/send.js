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
 * @typedef {"preparing" | "signing" | "mapping"} Step
 * @typedef {object} Sender
 * @property {Account} account
 * @property {AbortSignal} signal Aborting it stops the action, whatever the wallet does later.
 * @property {(step: Step) => void} onStep
 * @property {() => Promise<void>} agreeToMap Throws unless the player wants the account mapped.
 * @property {number} [replace] See `sign`.
 */

/** @type {Action} */
const MAP_ACCOUNT = { type: "map_account" };
const MAPPING_POLL_MS = 200;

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
    if (!hasCode(error, "unmapped")) throw error;
    await mapAccount(sender);
    await signAndSave(action, sender);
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
 * Returns once a block has mapped the account, without which it can't call a contract.
 * @param {Sender} sender
 */
async function mapAccount(sender) {
  let hash = repeatsOf(MAP_ACCOUNT, sender.account.address).find(awaitsBlock)?.hash;
  if (!hash) {
    await sender.agreeToMap();
    hash = await signAndSave(MAP_ACCOUNT, sender);
  }
  sender.onStep("mapping");
  let mapping = entry(hash);
  for (; mapping && awaitsBlock(mapping); mapping = entry(hash)) {
    await unlessAborted(sender.signal, sleep(MAPPING_POLL_MS));
  }
  if (mapping?.error) throw new PlayError(mapping.error.code, mapping.error.message);
}
