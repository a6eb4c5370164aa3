// The index's lists of contests, brought up to the best block.

import { type Contest, type Kind, type Schemas, type SetName, hasPassed, unindexed, useGet } from "../server";
import { PLURALS } from "./names";

/** `block` is where it last changed, if the index lacks that. Only the index knows the other additions. */
export type Listed = Contest & Partial<Schemas["Contest"]> & { block?: number };
export type Filter = { set?: SetName; status?: Contest["status"]; account?: string; versus?: string };

/** The two lists take the same parameters, except that each has statuses of its own. */
export const asParams = (filter: Filter): Omit<Filter, "status"> => filter;

/** Each contest that the index is behind on, as the latest block left it. */
export function recentlyChanged(kind: Kind): Listed[] {
  const all = unindexed.value.flatMap(({ number, contests }) =>
    contests.map((it) => ({ ...it, block: number })),
  );
  return [...new Map(all.filter((it) => it.kind === kind).map((it) => [it.id, it])).values()];
}

/** Contests that no longer pass the filter leave the page, and those that now do join the first page. */
export function upToDate(kind: Kind, filter: Filter, indexed: Listed[], isFirstPage = true): Listed[] {
  const all = new Map(indexed.map((it) => [it.id, it]));
  for (const changed of recentlyChanged(kind)) {
    if (!passes(changed, filter)) all.delete(changed.id);
    else if (isFirstPage || all.has(changed.id)) all.set(changed.id, { ...all.get(changed.id), ...changed });
  }
  return [...all.values()].sort((a, b) => b.id - a.id);
}

function passes(contest: Contest, { set, status, account, versus }: Filter): boolean {
  const { opener, accepter, opponent } = contest;
  const hasPlayers = [account, versus].every((it) => !it || it === opener || it === (accepter ?? opponent));
  return hasPlayers && (set ?? contest.set) === contest.set && (status ?? contest.status) === contest.status;
}

/** The newest first. It is empty while it loads, and while `filter` is null. */
export function useContests(kind: Kind, filter: Filter | null): Listed[] {
  const { data } = useGet(`/v1/${PLURALS[kind]}`, filter && asParams(filter));
  return filter ? upToDate(kind, filter, data?.items ?? []) : [];
}

/** The offers of `opener` that can still be accepted. */
export function useOffers(kind: Kind, set: SetName, opener: string | null | undefined): Listed[] {
  const open = useContests(kind, opener ? { set, account: opener, status: "open" } : null);
  return open.filter((it) => it.opener === opener && !hasPassed(it.deadline));
}
