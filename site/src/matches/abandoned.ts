// The fight of a match that was forfeited. It has no outcome, so the index has no replay of it.

import { MatchClient } from "#play";
import { useMemo } from "preact/hooks";
import { attempt, randomBytes } from "../lib";
import type { Fight } from "../replay/scenes";
import { type Schemas, config, useGet } from "../server";

/** As far as it was recorded. Null if no monster had entered by then. */
export function useAbandonedFight(match: Schemas["ContestInFull"]): Fight | null {
  const { id, moves, proof, winner, replay } = match;
  const { data } = useGet("/play/matches/{id}", !replay && proof && moves.length > 0 ? { id } : null);
  return useMemo(() => {
    if (!data || !proof) return null;
    const client = new MatchClient(config().contract, id, null, randomBytes());
    const { value: steps } = attempt(() => {
      client.see(data.sighting, performance.now());
      client.takeProof(proof, performance.now());
      return client.battle()?.log;
    });
    client.free();
    return steps?.length ? { steps, winner } : null;
  }, [data, proof]);
}
