// The transactions of a match under way: each is sent at once, and replaced if it is stuck.

import { sentence } from "../lib/format.js";
import { isLostRace, matchStepIn } from "../outbox/actions.js";
import { awaitsBlock, entries } from "../outbox/entries.js";
import { troubleWith } from "../outbox/follow.js";
import { transactAtOnce } from "../parts/transact.js";
import { PlayError } from "../play.js";
import { accounts, extensionOf } from "../wallet.js";
import { isStuck } from "../wasm/play.js";

/**
 * @import { Action } from "../play.js"
 * @typedef {object} Errand How the match's transaction stands.
 * @property {boolean} busy One is being signed, or no look at the chain has shown its effect yet.
 * @property {boolean} prompting The wallet is waiting for the player.
 * @property {string | null} problem Why the duty is not sent.
 * @property {boolean} held It is not tried again until the player asks.
 */

const RETRY_MS = 3000;
/** Each replacement tips one unit more than the last, and a tip is sent as one byte. */
const LARGEST_BYTE = 255;

/** @param {string} address */
function accountAt(address) {
  return accounts().findLast((known) => known.address === address);
}

/**
 * Guests and development accounts do. An account that is not known is in a wallet that has yet to answer.
 * @param {string} address
 */
export function signsUnprompted(address) {
  const account = accountAt(address);
  return account !== undefined && !extensionOf(account);
}

/**
 * @param {number} id
 * @param {string} address
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function duties(id, address, signal, onChange) {
  /** @type {{stop: AbortController, isDuty: boolean} | null} */
  let signing = null;
  /** Whether the latest look at the chain began after the last transaction had reached a block. */
  let isCurrent = false;
  let tries = 0;
  let prompting = false;
  /** @type {{problem: string, held: boolean, at: number} | null} */
  let setback = null;
  /** @type {string | undefined} The hash of the last duty sent, until its fate has been noted. */
  let awaited;
  /** @type {{block: number, at: number} | null} Since when a duty has waited for a transaction in the pool. */
  let waiting = null;
  let tip = 0;

  const sent = () => entries().filter((it) => it.account === address && matchStepIn(it.action) === id);
  /** @param {import("../outbox/entries.js").Entry} entry */
  const isInPool = (entry) => awaitsBlock(entry) && !troubleWith(entry)?.lasting;
  const isOnItsWay = () => signing !== null || sent().some(isInPool);
  /** A duty waits for any transaction of its account, or it would be stuck behind one that is stuck. */
  const isPoolBusy = () => entries().some((entry) => entry.account === address && isInPool(entry));

  /**
   * @param {Action} action
   * @param {boolean} isDuty
   * @param {number} [replace] The tip with which it replaces a stuck transaction.
   */
  async function send(action, isDuty, replace) {
    const stop = new AbortController();
    const cancelled = AbortSignal.any([signal, stop.signal]);
    [signing, isCurrent, prompting, waiting] = [{ stop, isDuty }, false, false, null];
    tries += 1;
    try {
      const sender = accountAt(address);
      if (!sender) throw new PlayError("no_account", "Connect the wallet that plays this match.");
      const onPrompt = () => {
        prompting = true;
        onChange();
      };
      await transactAtOnce(action, sender, cancelled, onPrompt, replace);
      setback = null;
      if (isDuty) awaited = sent().at(-1)?.hash;
    } catch (error) {
      if (cancelled.aborted || (error instanceof PlayError && isLostRace(action, error))) return;
      if (!isDuty) throw error;
      const declined = error instanceof DOMException && error.name === "AbortError";
      setBack(declined ? "You cancelled its transaction." : sentence(error), declined || prompting);
    } finally {
      [signing, prompting] = [null, false];
      onChange();
    }
  }

  /**
   * @param {string} problem
   * @param {boolean} held
   */
  function setBack(problem, held) {
    setback = { problem, held, at: performance.now() };
  }

  /** A duty that was signed and then failed would otherwise prompt the wallet again and again. */
  function noteFailure() {
    const { action, error } = sent().find(({ hash }) => hash === awaited) ?? {};
    if (!action || !error || isLostRace(action, error)) return;
    awaited = undefined;
    setBack(error.message, !signsUnprompted(address));
  }

  return {
    /** Call it before looking at the chain, and call what it returns once the client has seen that. */
    beginLook() {
      const [wasClear, before] = [!isOnItsWay(), tries];
      return () => void (isCurrent = wasClear && tries === before);
    },
    /**
     * @param {Action | null} duty What the plan asks for now.
     * @param {number} block The best one.
     */
    perform(duty, block) {
      if (!duty || signing || !isPoolBusy()) waiting = null;
      else waiting ??= { block, at: performance.now() };
      if (!duty) {
        // Someone else has done it, so a prompt that is still open must cost nothing.
        if (signing?.isDuty) signing.stop.abort();
        setback = null;
        return;
      }
      noteFailure();
      const mustWait = setback && (setback.held || performance.now() - setback.at < RETRY_MS);
      if (mustWait) return;
      if (waiting && isStuck(Math.max(block - waiting.block, 0), (performance.now() - waiting.at) / 1000)) {
        tip = Math.min(tip + 1, LARGEST_BYTE);
        void send(duty, true, tip);
      } else if (isCurrent && !signing && !isPoolBusy()) {
        tip = 0;
        void send(duty, true);
      }
    },
    /** @param {Action} action One that the plan offered, and the player chose. */
    offer: (action) => (signing ? undefined : send(action, false)),
    retry() {
      setback = null;
      onChange();
    },
    /** @returns {Errand} */
    errand: () => ({
      busy: !isCurrent || isOnItsWay(),
      prompting,
      problem: setback?.problem ?? null,
      held: setback?.held ?? false,
    }),
  };
}
