// The cache of the server's answers. An answer stays fresh until the feed tells of an event that touches it.

import { QueryClient, type UseQueryResult } from "@tanstack/preact-query";
import { keepPreviousData, notifyManager, useQuery } from "@tanstack/preact-query";
import { isRefusal } from "../lib/errors";
import { retryPause } from "../lib/waits";
import { get, getAll } from "./client";
import { feedStarted, onChange } from "./feed";
import { isTouched } from "./touches";
import type { Answer, Item, Params, Route } from "./types";

export type Query<T> = UseQueryResult<T>;
type Key = [route: string, params: Record<string, unknown>];

// A hidden tab's timers may not run, and its match must go on.
notifyManager.setScheduler(queueMicrotask);
export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      networkMode: "always",
      retry: (_, error) => !isRefusal(error),
      retryDelay: retryPause,
    },
  },
});

/** Null `params` hold the request back. With `keep`, the last answer stays while new `params` load. */
export function useGet<P extends Route<"get">>(
  route: P,
  params: Params<P> | null,
  keep = false,
): Query<Answer<P>> {
  const queryFn = () => feedStarted.then(() => get(route, params ?? undefined));
  const placeholderData = keep && params ? keepPreviousData : undefined;
  return useQuery({ queryKey: [route, params ?? {}], queryFn, enabled: params !== null, placeholderData });
}

/** Every page of a list. */
export function useAll<P extends Route<"get">>(route: P, params: Params<P> | null): Query<Item<P>[]> {
  const queryFn = () => feedStarted.then(() => getAll(route, params as Params<P>));
  return useQuery({ queryKey: [route, params ?? {}, "all"], queryFn, enabled: params !== null });
}

/** Reads again each answer on the page that `matches`, and marks the cached ones as stale. */
export function refresh(matches: (...key: Key) => boolean): Promise<unknown> {
  const found = queries
    .getQueryCache()
    .findAll({ predicate: ({ queryKey }) => matches(...(queryKey as Key)) });
  const reread = async ({ state, promise, queryKey }: (typeof found)[number]) => {
    // A request that is under way may have been answered before the event.
    if (state.fetchStatus === "fetching") await promise?.catch(() => {});
    await queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
  };
  return Promise.all(found.map(reread));
}

onChange((change) => refresh((route, params) => isTouched(route, params, change)));
