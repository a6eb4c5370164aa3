// Sends what is in the outbox, and follows each entry to its end. The server keeps no state and
// the same bytes can take effect only once, so any tab may ask about any entry at any time.

import { get, indexPosition } from "../lib/api.js";
import { channel } from "../lib/channel.js";
import { sentence } from "../lib/format.js";
import { REFUNDED } from "../lib/queue.js";
import { steadySleep } from "../lib/waits.js";
import { PlayError, queuedRequest, request } from "../play.js";
import { learnFromBadSignature } from "../signing.js";
import { amend, entries, entry, isOver, isUncertain, onOutboxChange } from "./entries.js";

/**
 * @import { Entry, Progress } from "./entries.js"
 * @typedef {{message: string, lasting: boolean}} Trouble Why an entry's fate can't be learned just now.
 */

const POLL_MS = 1000;
const LONGEST_PAUSE_MS = 5000;
/** After this many refusals in a row, the server is not expected to change its mind. */
const LASTING_REFUSALS = 3;

/** @type {Set<string>} */
const followed = new Set();
/** @type {Set<string>} Entries that a node may have been given, even though no answer has said so. */
const maybeSent = new Set();
/** @type {Map<string, Trouble>} */
const troubles = new Map();
const attempts = channel();

export function startFollowing() {
  for (const { hash } of entries()) maybeSent.add(hash);
  const followAll = () => entries().forEach(({ hash }) => void follow(hash));
  onOutboxChange(followAll);
  followAll();
}

/** @param {Entry} entry */
export function troubleWith(entry) {
  return (isUncertain(entry) && troubles.get(entry.hash)) || null;
}

/** Hears of each try, after which `troubleWith` may have changed. */
export const onTrouble = attempts.listen;

/**
 * Asks about an entry once, which also sends it if it is in no block.
 * @param {Entry} entry
 */
export async function advance(entry) {
  amend(entry, await (isUncertain(entry) ? transactionNews(entry) : outcomeNews(entry)));
}

/**
 * Whether the server understood a request and turned it down, which waiting is unlikely to cure.
 * @param {unknown} error
 */
export function isRefusal(error) {
  const status = error instanceof PlayError ? error.status : 0;
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** @param {string} hash */
async function follow(hash) {
  if (followed.has(hash)) return;
  followed.add(hash);
  let failures = 0;
  let refusals = 0;
  for (let latest = entry(hash); latest && !isOver(latest); latest = entry(hash)) {
    try {
      await advance(latest);
      failures = refusals = 0;
      troubles.delete(hash);
    } catch (error) {
      // No error ends an entry: the node may have taken the bytes before the answer was lost.
      failures += 1;
      refusals = isRefusal(error) ? refusals + 1 : 0;
      troubles.set(hash, { message: sentence(error), lasting: refusals >= LASTING_REFUSALS });
    }
    attempts.notify();
    // The next stage may already be reached, as it is on a chain that finalizes at once.
    const moved = entry(hash)?.stage !== latest.stage;
    await steadySleep(moved ? POLL_MS / 5 : Math.min(POLL_MS * Math.max(failures, 1), LONGEST_PAUSE_MS));
  }
  followed.delete(hash);
}

/**
 * @param {Entry} entry
 * @returns {Promise<Partial<Progress>>}
 */
async function transactionNews({ hash, transaction, signer, stage: before }) {
  // Once a node may hold a transaction, a refusal by another proves nothing, and only the blocks can tell.
  const sent = before !== "signed" || maybeSent.has(hash);
  maybeSent.add(hash);
  const answer = await request("/play/follow", { transaction, sent });
  if (answer.hash !== hash) {
    throw new PlayError("server", "The site's server gave an answer that makes no sense.");
  }
  const { stage, block, duel, error } = answer;
  if (error?.code === "bad_wallet_signature") await learnFromBadSignature(signer);
  const ending = error?.code === "outcome_unknown" ? "unknown" : "failed";
  return { stage: stage === "final" && error ? ending : stage, block, request: answer.request, duel, error };
}

/**
 * A final transaction waits for its request to be settled, if it made one, and then for the index.
 * @param {Entry} entry
 * @returns {Promise<Partial<Progress>>}
 */
async function outcomeNews({ stage, block, request: id, account, action, match }) {
  if (action.type === "open_match" && !match) {
    // An opening that an earlier release stored is known by its commitment.
    const key = "commitment" in action ? action.commitment : action.key;
    const opened = await request(`/play/match-of/${account}/${key}`);
    return opened.final ? { match: opened.id } : {};
  }
  if (id !== null && stage === "final") {
    const queued = await queuedRequest(id);
    if (queued.status === "refunded")
      return queued.final ? { stage: "failed", error: { code: "refunded", message: REFUNDED } } : {};
    return queued.status === "settled" ? { stage: "settled" } : { due: queued.due };
  }
  const indexed =
    (await indexPosition()).block >= (block ?? 0) &&
    (id === null || (await get(`requests/${id}`)).status === "settled");
  return indexed ? { stage: "done" } : {};
}
