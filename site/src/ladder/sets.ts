// Which sets have a ladder, and which ladder and deck the player starts from.

import { type Terms, ladderTerms } from "#play";
import { me } from "../accounts";
import { SET_NAMES } from "../cards";
import { type Bound, draft } from "../lib";
import { type Item, type SetName, can, useGet } from "../server";

export type Seat = Item<"/v1/ladder">;

export const ladderPath = (set: SetName): string => `/ladder?set=${set}`;
export const hasLadder = (set: SetName): boolean => can("ladders") && ladderTerms(set) !== undefined;
export const ladderSets = (): SetName[] => SET_NAMES.filter(hasLadder);
export const fewestFighters = ({ squad }: Terms): number => squad ?? 1;

/** Whether the player enters with the suggested deck, or with the one in the deck builder. */
export const deckSource = (owner: string, set: SetName): Bound<"suggested" | "own"> =>
  draft(`ladder.${owner}.${set}`, "suggested");

/** The first ladder for which the player has enough cards. Null if there is none, and undefined until that is known. */
export function usePlayableLadder(): SetName | null | undefined {
  const address = can("ladders") ? me.value?.address : undefined;
  const held = useGet("/v1/accounts/{address}", address ? { address } : null).data?.collection;
  if (!address) return null;
  return held && (ladderSets().find((set) => held[set] >= fewestFighters(ladderTerms(set)!)) ?? null);
}
