// What became of a ladder's entry. The best block knows first, and the index adds the ratings. The index
// also answers for an old entry, and while the node can't.

import type { Answer, Params, Query, Schemas, SetName } from "../server";
import { indexedThrough, outageAmong, useAll, useGet } from "../server";

export type Fight = Schemas["LadderFight"];
export type Rated = Answer<"/v1/ladder/fights/{id}">;
type Entered = { set?: SetName | null; entrant?: string | null };

type Entry =
  | { state: "loading"; query: Query<unknown> }
  /** The request is of another kind. */
  | { state: "other" }
  | ({ state: "pending"; queued: Schemas["QueuedRequest"] | null } & Entered)
  | ({ state: "refunded" | "seated" } & Entered)
  | { state: "fought"; fight: Fight; rated?: Rated };

export function useEntry(id: number): Entry {
  const onChain = useGet("/play/requests/{id}", { id });
  const queued = onChain.data;
  const early = queued?.status === "settled" ? queued.result : null;
  const isForgotten = queued && queued.status !== "pending" && !early;
  const needsIndex = !early && (isForgotten || onChain.failureReason || outageAmong("node"));
  const inIndex = useGet("/v1/requests/{id}", needsIndex ? { id } : null);
  const request = inIndex.data;
  const listed = useAll("/v1/ladder/fights", request ? enteredWith(request) : null);
  const isListed = listed.data?.some((fight) => fight.id === id);
  const isRated = early ? early.ladder?.fight && indexedThrough.value >= early.block : isListed;
  const rated = useGet("/v1/ladder/fights/{id}", isRated ? { id } : null);

  const fight = early?.ladder?.fight ?? rated.data;
  if (fight) return { state: "fought", fight, rated: rated.data };
  if (early) return early.ladder ? { state: "seated", ...early.ladder } : { state: "other" };
  if (isRated) return { state: "loading", query: rated };
  const known = request ?? (queued?.status === "pending" ? queued : null);
  if (!known) return { state: "loading", query: needsIndex ? inIndex : onChain };
  if ((known.kind ?? "ladder") !== "ladder") return { state: "other" };
  const entered = { set: known.set, entrant: known.account };
  if (queued?.status === "refunded" || known.status === "refunded") return { state: "refunded", ...entered };
  if (known.status === "settled")
    return listed.isSuccess && !listed.isFetching
      ? { state: "seated", ...entered }
      : { state: "loading", query: listed };
  return { state: "pending", queued: queued ?? null, ...entered };
}

/** An entry that only took a seat has no fight to ask for, so a list must first tell whether there is one. */
function enteredWith({ account, requested: { time } }: Schemas["Request"]): Params<"/v1/ladder/fights"> {
  return { account, since: time, until: time + 1 };
}
