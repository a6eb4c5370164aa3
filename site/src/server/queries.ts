// The cache of the server's answers. An answer stays fresh until the feed tells of an event that touches it.

import { QueryClient, type UseQueryResult } from "@tanstack/preact-query";
import { keepPreviousData, notifyManager, useQuery } from "@tanstack/preact-query";
import { isRefusal } from "../lib/errors";
import { retryPause } from "../lib/waits";
import { get, getAll } from "./client";
import { hasPassed } from "./clock";
import { feedStarted, news, onChange } from "./feed";
import { isTouched } from "./touches";
import type { Answer, Item, Params, Route, Schemas } from "./types";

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
export function refresh(matches: (...query: [...Key, answer: unknown]) => boolean): Promise<unknown> {
  const found = queries
    .getQueryCache()
    .findAll({ predicate: ({ queryKey, state }) => matches(...(queryKey as Key), state.data) });
  const reread = async ({ state, promise, queryKey }: (typeof found)[number]) => {
    // A request that is under way may have been answered before the event.
    if (state.fetchStatus === "fetching") await promise?.catch(() => {});
    await queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
  };
  return Promise.all(found.map(reread));
}

onChange((change) => refresh((route, params) => isTouched(route, params, change)));

/** Whether the season that was running when an answer was given has ended. */
function isOutOfSeason(answer: unknown): boolean {
  const season = (answer as { season?: Partial<Schemas["Season"]> } | undefined)?.season;
  if (season?.current === undefined) return false;
  const { number, current, starts, ends } = season as Schemas["Season"];
  return hasPassed(ends + (current - number) * (ends - starts));
}

// A season turns with no event, once the index reaches its end. So each block is a reason to look.
let lastLook = 0;
onChange(() => {
  const block = news.value?.index.block ?? 0;
  const answers = queries.getQueriesData({}).map(([, answer]) => answer);
  if (block === lastLook || !answers.some(isOutOfSeason)) return;
  lastLook = block;
  void refresh((_route, _params, answer) => isOutOfSeason(answer));
});
