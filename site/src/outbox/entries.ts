// The outbox: signed transactions, saved before they are sent and kept until their outcome is seen.
// It lives only in `localStorage`, so every tab, and the next visit, sees the same entries.

import { type EntryFacts, type Stage, entryFacts } from "#play";
import { signal } from "@preact/signals";
import type { Signed } from "../accounts/signing";
import { PlayError, attempt, forget, keysUnder, onStored, recall, remember } from "../lib";
import { type Action, type Schemas, gameKey } from "../server";

export interface Progress {
  stage: Stage;
  /** The block that the index must reach to show it. */
  block: number | null;
  request: number | null;
  /** The one that it opened, once that is final. */
  match?: number | null;
  duel: number | null;
  /** When its request's beacon round is published. */
  due: number | null;
  error: Schemas["Failure"] | null;
  /** The player has had its outcome in front of them. */
  seen?: boolean;
}
/** `created`, and `since` when it has been at its stage, are in the browser's milliseconds. */
type Origin = { version: 1; account: string; action: Action; created: number; since: number };
type Stored = Origin & Progress & Signed;
export type Entry = Stored & EntryFacts;

/** One key for each transaction, so that two tabs can't overwrite each other's. */
const keyOf = (hash = "") => `chimera.transaction.${gameKey()}.${hash}`;

/** Oldest first. */
export const entries = signal<Entry[]>([]);

export const entryOf = (hash: string): Entry | undefined => entries.value.find((it) => it.hash === hash);
export const awaitsBlock = (entry: Entry): boolean => entry.awaits_block;
/** Whether it is still unknown if it will take effect. */
export const isUncertain = ({ question }: Entry): boolean => question === "transaction";
export const isOver = ({ question }: Entry): boolean => question === null;

export function openEntries(): void {
  onStored(keyOf(), readEntries);
  readEntries();
}

/** A later release may have stored an entry that can't be read here. It must not hide the others. */
export function readEntries(): void {
  const read = (it: Stored | null) =>
    (it?.version === 1 && attempt(() => ({ ...it, ...entryFacts(it) })).value) || [];
  const all = keysUnder(keyOf()).flatMap((key) => read(recall(key)));
  all.sort((a, b) => a.created - b.created);
  if (JSON.stringify(all) !== JSON.stringify(entries.peek())) entries.value = all;
}

/** Saving a transaction is what sends it: follow.ts takes it from here. */
export function add(signed: Signed, account: string, action: Action): void {
  const origin: Origin = { version: 1, account, action, created: Date.now(), since: Date.now() };
  const progress = { stage: "signed", block: null, request: null, duel: null, due: null, error: null };
  const refusal =
    "This browser can't save the transaction, so nothing was sent. Allow this site to store data.";
  if (!remember(keyOf(signed.hash), { ...signed, ...origin, ...progress }))
    throw new PlayError("no_storage", refusal);
  readEntries();
}

/** Records news of an entry, unless it has since been dismissed or moved on by a fresher answer. */
export function amend({ hash, stage }: Entry, news: Partial<Progress>): void {
  const stored = recall<Stored>(keyOf(hash));
  if (stored?.stage === stage) {
    const since = (news.stage ?? stage) === stage ? stored.since : Date.now();
    const amended = { ...stored, ...news, since };
    if (JSON.stringify(amended) === JSON.stringify(stored)) return;
    remember(keyOf(hash), amended);
  }
  readEntries();
}

export function discard(hash: string): void {
  forget(keyOf(hash));
  readEntries();
}
