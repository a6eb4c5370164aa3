// The cards that an account has gained or lost in blocks that the index doesn't show yet.

import { type SetName, type Traits, unindexed, useGet } from "../server";

/** The most that `/play/cards` gives. */
const MOST_ARRIVALS = 64;

/** Each card that has come or gone, by its latest move. */
export function movesOf(owner: string): Map<number, { isHeld: boolean; block: number }> {
  const moves = unindexed.value.flatMap(({ number, events }) =>
    events
      .filter((it) => it.type === "transfer")
      .filter(({ from, to }) => from === owner || to === owner)
      .map(({ card, to }) => [card, { isHeld: to === owner, block: number }] as const),
  );
  return new Map(moves);
}

/** The cards that have come, of one set or of all. The index may list some of them too. */
export function useArrivals(owner: string, set?: SetName): { arrivals: Traits[]; isFetching: boolean } {
  const moves = movesOf(owner);
  const ids = [...moves.keys()].filter((id) => moves.get(id)?.isHeld).slice(-MOST_ARRIVALS);
  const { data, isFetching } = useGet("/play/cards", ids.length > 0 ? { ids } : null, true);
  const arrivals = data?.items.filter((card) => ids.includes(card.id) && card.set === (set ?? card.set));
  return { arrivals: arrivals ?? [], isFetching };
}
