// Revealing each sealed duel whose secret this browser holds, once its acceptance is final.
// Only the chain is read, since a reveal that waited for the index could miss its deadline.

import { now, when } from "../lib/clock.js";
import { h, redrawn } from "../lib/dom.js";
import { sentence } from "../lib/format.js";
import { steadySleep } from "../lib/waits.js";
import { entries, isOver } from "../outbox/entries.js";
import { isRefusal } from "../outbox/follow.js";
import { underWay } from "../outbox/under-way.js";
import { button } from "../parts/forms.js";
import { walletName } from "../parts/players.js";
import { transactAtOnce } from "../parts/transact.js";
import { link } from "../parts/widgets.js";
import { request } from "../play.js";
import { accounts, extensionOf } from "../wallet.js";
import { storedSecrets } from "./secrets.js";

/**
 * @typedef {ReturnType<typeof storedSecrets>[number]} Secret
 * @typedef {object} Due A duel that has been accepted, and is not revealed.
 * @property {number} id
 * @property {number} deadline
 * @property {string | null} problem Why the reveal is not on its way.
 */

const POLL_MS = 2000;

/**
 * Returns the notices of the reveals that are due.
 * @param {string} contract
 */
export function startRevealing(contract) {
  const notices = h("div", "stack");
  /** @type {Set<string>} */
  const watched = new Set();
  void (async () => {
    // A secret may be imported at any time, in any tab.
    for (; ; await steadySleep(POLL_MS)) {
      for (const secret of storedSecrets()) {
        if (secret.contract !== contract || watched.has(secret.commitment)) continue;
        watched.add(secret.commitment);
        void watch(secret, notices);
      }
    }
  })();
  return notices;
}

/**
 * Follows a secret's duel for as long as it may need revealing.
 * @param {Secret} secret
 * @param {HTMLElement} notices
 */
async function watch({ opener, commitment, deck, salt }, notices) {
  /** @type {string | null} */
  let problem = null;
  /** Whether the next try waits for the player, so that no prompt or fee comes again and again. */
  let isHeld = false;
  let isAsked = false;
  const notice = redrawn(
    h("div"),
    (/** @type {Due | null} */ due) => due && reminder(due, () => (isAsked = true)),
  );

  /** @returns {Promise<boolean>} Whether to look again. */
  async function look() {
    const mayBeOpening = underWay(opener).some(({ action }) => action.type === "open_duel");
    const { id, final } = await request(`/play/duel-of/${opener}/${commitment}`);
    if (id === null || !final) return id !== null || mayBeOpening;
    const wasSent = isSent(id);
    const { status, final_status, deadline } = await request(`/play/duels/${id}`);
    const isDue = status === "accepted" && !wasSent && !isSent(id);
    const isLate = (deadline ?? 0) < now();
    const show = () => notice.show(isDue && !isLate ? { id, deadline: deadline ?? 0, problem } : null);
    show();
    if (!isDue) notice.remove();
    else if (!notice.isConnected) notices.append(notice);
    // Until the acceptance is final, a reorg could show the deck to someone who has yet to choose theirs.
    if (isDue && final_status === "accepted" && (isAsked || !isHeld)) {
      const failure = await reveal(id).catch((error) => error);
      if (isLate && isRefusal(failure)) return false;
      problem = failure ? sentence(failure) : null;
      if (failure) show();
    }
    return final_status === "open" || final_status === "accepted";
  }

  /** @param {number} id */
  const revealsOf = (id) =>
    entries().filter(({ action }) => action.type === "reveal_duel" && action.duel === id);
  /** @param {number} id */
  const isSent = (id) => revealsOf(id).some((entry) => !isOver(entry));

  /** @param {number} id */
  async function reveal(id) {
    const account = accounts().findLast(({ address }) => address === opener);
    if (!account) throw new Error(`Connect the wallet of ${walletName(opener)}.`);
    const failed = revealsOf(id).findLast(({ stage }) => stage === "failed");
    if (failed && !isAsked) throw new Error(failed.error?.message);
    isAsked = isHeld = false;
    const onPrompt = () => (isHeld = Boolean(extensionOf(account)));
    const action = /** @type {const} */ ({ type: "reveal_duel", duel: id, deck, salt });
    await transactAtOnce(action, account, new AbortController().signal, onPrompt).catch((error) => {
      if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
      isHeld = true;
      throw new Error("You cancelled its transaction.");
    });
    isHeld = false;
  }

  // The outages have notices of their own, so a look that fails is only repeated.
  while (await look().catch(() => true)) await steadySleep(POLL_MS);
  notice.remove();
}

/**
 * @param {Due} due
 * @param {() => void} retry
 */
function reminder({ id, deadline, problem }, retry) {
  const text = h(
    "span",
    "",
    [
      link(`/duels/${id}`, `Duel #${id}`),
      " was accepted, and your time to reveal ends ",
      when(deadline),
      ". ",
    ],
    problem ? `It is not revealed yet. ${problem}` : "Keep this site open, and it will reveal your deck.",
  );
  return h(
    "p",
    problem ? "notice bad" : "notice",
    text,
    problem && button("Reveal now", retry, { class: "small" }),
  );
}
