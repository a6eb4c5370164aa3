// Whether the player has the cards for a ladder.

import { ladderTerms } from "#play";
import { useLayoutEffect } from "preact/hooks";
import { me } from "../accounts";
import { recall, remember } from "../lib";
import { type LadderSet, can, gameKey, useGet } from "../server";
import { fewestFighters, ladderSets } from "./sets";

const keyOf = (address: string) => `chimera.playable.${gameKey()}.${address}`;

/** The first ladder for which the player has enough cards. Null if there is none, and undefined until that is known. */
export function usePlayableLadder(isWanted = true): LadderSet | null | undefined {
  const address = can("ladders") ? me.value?.address : undefined;
  const held = useGet("/v1/accounts/{address}", address && isWanted ? { address } : null).data?.collection;
  const set = held && (ladderSets().find((it) => held[it] >= fewestFighters(ladderTerms(it)!)) ?? null);
  useLayoutEffect(() => void (address && held && remember(keyOf(address), set !== null)), [address, set]);
  return address ? set : null;
}

/** The last answer of `usePlayableLadder` is trusted if it was yes, so that a return to the home page asks for nothing. */
export function useHasLadderCards(): boolean {
  const hadCards = me.value !== null && recall(keyOf(me.value.address)) === true;
  const set = usePlayableLadder(!hadCards);
  return set === undefined ? hadCards : set !== null;
}
