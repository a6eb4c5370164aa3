// Putting an action in the outbox. Until `send` returns, nothing of the action has left for the chain.

import { sign } from "../accounts/signing";
import { type Account } from "../accounts";
import { PlayError, hasCode, isRefusal, unlessAborted, until } from "../lib";
import type { Action } from "../server";
import { add, awaitsBlock, entryOf, readEntries } from "./entries";
import { advance, unsent } from "./follow";
import { repeatsOf, underWay } from "./under-way";

export type Step = "preparing" | "signing" | "mapping" | "settling";

interface Sender {
  account: Account;
  /** Aborting it stops the action, whatever the wallet does later. */
  cancelled: AbortSignal;
  onStep: (step: Step) => void;
  /** Throws unless the player wants the account mapped. */
  agreeToMap: () => Promise<unknown>;
  /** See `sign`. */
  replace?: number;
}

const BUSY = "Another transaction is being signed, here or in another tab. Finish or cancel that one first.";
const EARLIER_UNSENT =
  "Your last transaction is not known to have reached the chain, so this one was not sent. Try again once it has.";

const signingHere = new Set<string>();

/**
 * Runs `work` unless the account is busy signing. Two transactions that were prepared together
 * would get the same nonce, and only one of them could take effect.
 */
export async function exclusively({ address }: Account, work: () => Promise<void>): Promise<void> {
  const busy = new PlayError("busy_signing", BUSY);
  if (signingHere.has(address)) throw busy;
  signingHere.add(address);
  // Word of another tab's last entry may still be on its way.
  const run = (isFree: unknown) => (isFree ? (readEntries(), work()) : Promise.reject(busy));
  try {
    // Locks reach across tabs, but a page that is served over plain HTTP has none.
    await (navigator.locks?.request(`chimera.signing.${address}`, { ifAvailable: true }, run) ?? run(true));
  } finally {
    signingHere.delete(address);
  }
}

/** Call it within `exclusively`. If it throws, the action was not sent and never will be. */
export async function send(action: Action, sender: Sender): Promise<void> {
  try {
    await signAndSave(action, sender);
  } catch (error) {
    if (hasCode(error, "unmapped")) {
      await sendFirst({ type: "map_account" }, "mapping", sender);
      await signAndSave(action, sender);
    } else if (hasCode(error, "queue_stalled")) {
      // Each settlement clears one round, so several may be needed. One that fails ends the tries.
      await sendFirst({ type: "settle" }, "settling", sender);
      await send(action, sender);
    } else throw error;
  }
}

async function signAndSave(action: Action, { account, cancelled, onStep, replace }: Sender): Promise<string> {
  onStep("preparing");
  await unlessAborted(cancelled, handOverEarlier(account));
  const signing = sign(action, account, cancelled, () => onStep("signing"), replace);
  const signed = await unlessAborted(cancelled, signing);
  cancelled.throwIfAborted();
  unsent.add(signed.hash);
  add(signed, account.address, action);
  return signed.hash;
}

/** The next nonce comes from the node's pool, so the node must first have every earlier transaction. */
async function handOverEarlier({ address }: Account): Promise<void> {
  for (const earlier of underWay(address).filter(({ stage }) => stage === "signed")) {
    // One that the server will never take must not stand in the way of a reveal.
    await advance(earlier).catch((error) => isRefusal(error) || Promise.reject(new Error(EARLIER_UNSENT)));
  }
}

/** Returns once a block has an action without which the player's own would be refused. */
async function sendFirst(action: Action, step: Step, sender: Sender): Promise<void> {
  const waiting = repeatsOf(action, sender.account.address).find(awaitsBlock);
  if (!waiting && step === "mapping") await sender.agreeToMap();
  const hash = waiting?.hash ?? (await signAndSave(action, sender));
  sender.onStep(step);
  const included = until(() => !entryOf(hash)?.awaits_block);
  await unlessAborted(sender.cancelled, included);
  const error = entryOf(hash)?.error;
  if (error) throw new PlayError(error.code, error.message);
}
