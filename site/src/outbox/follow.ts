// Sends what is in the outbox, and follows each entry to its end. The server keeps no state and
// the same bytes can take effect only once, so any tab may ask about any entry at any time.

import { resendPeriod, stageAfter } from "#play";
import { effect, signal } from "@preact/signals";
import { learnFromBadSignature } from "../accounts/signing";
import { isRefusal, sentence, sleep, until } from "../lib";
import { advised, get, indexedThrough, nextChange, post, refresh, tips } from "../server";
import { type Entry, type Progress, amend, discard, entries, entryOf, isOver, openEntries } from "./entries";
import { REFUNDED } from "./requests";

/** Why an entry's fate can't be learned just now. If it is `lasting`, waiting is unlikely to help. */
type Trouble = { message: string; lasting: boolean };

const LONGEST_PAUSE_MS = 5000;
const LASTING_REFUSALS = 3;

export const troubles = signal<Record<string, Trouble | undefined>>({});
/** What this tab has signed and not yet asked about, and so knows that no node holds. */
export const unsent = new Set<string>();
const followed = new Set<string>();

export function startOutbox(): void {
  openEntries();
  effect(() => entries.value.forEach((entry) => queueMicrotask(() => attend(entry))));
}

function attend(entry: Entry): void {
  if (!isOver(entry)) void follow(entry.hash);
  else if (entry.has_lost_race || (entry.seen && entry.stage === "done")) discard(entry.hash);
}

async function follow(hash: string): Promise<void> {
  if (followed.has(hash)) return;
  followed.add(hash);
  // Only the tab that signed it can trust a node's refusal, so that tab gets to ask first.
  const isOtherTabs = !unsent.has(hash) && (entryOf(hash)?.created ?? 0) > performance.timeOrigin;
  if (isOtherTabs) await until(() => entryOf(hash)?.stage !== "signed", resendPeriod());
  let [failures, refusals] = [0, 0];
  for (let entry = entryOf(hash); entry && !isOver(entry); entry = entryOf(hash)) {
    const worthAsking = nextNews(entry);
    let trouble: Trouble | undefined;
    try {
      await advance(entry);
      failures = refusals = 0;
    } catch (error) {
      // No error ends an entry: the node may have taken the bytes before the answer was lost.
      [failures, refusals] = [failures + 1, isRefusal(error) ? refusals + 1 : 0];
      trouble = { message: sentence(error), lasting: refusals >= LASTING_REFUSALS };
    }
    troubles.value = { ...troubles.value, [hash]: trouble };
    await (trouble ? sleep(Math.min(1000 * failures, LONGEST_PAUSE_MS)) : worthAsking);
  }
  followed.delete(hash);
}

/** Returns once the answer to an entry's question may have changed, or it has another question. */
function nextNews({ hash, question, awaits_block }: Entry): Promise<void> {
  const watched = question === "index" ? indexedThrough : question === "request" ? null : tips;
  const before = watched?.value;
  const hasChanged = () => entryOf(hash)?.question !== question || watched?.value !== before;
  const changed = until(hasChanged, awaits_block ? resendPeriod() : undefined);
  // A feed that is lost tells of everything after each try to get it back.
  return Promise.race([changed, nextChange(({ type }) => type === "settled" || type === "refunded")]);
}

/** Asks about an entry once, which also sends it if it is in no block. */
export async function advance(entry: Entry): Promise<void> {
  if (entry.question) amend(entry, await QUESTIONS[entry.question](entry));
}

const QUESTIONS: Record<NonNullable<Entry["question"]>, (entry: Entry) => Promise<Partial<Progress>>> = {
  async transaction(entry) {
    // Once a node may hold a transaction, a refusal by another proves nothing, and only the blocks can tell.
    const sent = !unsent.delete(entry.hash);
    const reply = await post("/play/follow", { transaction: entry.transaction, sent });
    if (reply.hash !== entry.hash) throw new Error("The site's server gave an answer that makes no sense.");
    const { block, request, duel, error } = reply;
    if (error?.code === "bad_wallet_signature") learnFromBadSignature(entry.signer);
    // A fee changes a balance with no event that the feed tells of.
    if (block !== entry.block) void refresh((route) => route.startsWith("/play/accounts/"));
    return { stage: stageAfter(entry, reply), block, request, duel, error: error && advised(error) };
  },

  async opening({ account: opener, action }) {
    // An opening that an earlier release stored is known by its commitment.
    const key: string = Reflect.get(action, "commitment") ?? Reflect.get(action, "key");
    const opened = await get("/play/match-of/{opener}/{key}", { opener, key });
    return opened.final ? { match: opened.id } : {};
  },

  async request(entry) {
    const reply = await get("/play/requests/{id}", { id: entry.request });
    const stage = stageAfter(entry, reply);
    if (reply.status === "pending") return { due: reply.due };
    if (reply.status === "settled") return { stage, block: reply.result?.block ?? entry.block };
    return stage === entry.stage ? {} : { stage, error: { code: "refunded", message: REFUNDED } };
  },

  async index({ block, request: id }) {
    if (indexedThrough.value < (block ?? 0)) return {};
    // A reorg may have moved the settlement to a later block.
    return id === null || (await get("/v1/requests/{id}", { id })).status === "settled"
      ? { stage: "done" }
      : {};
  },
};
