// The fight of a match that was forfeited. It has no outcome, so the index has no replay of it.

import { deployment } from "../lib/api.js";
import { randomBytes } from "../lib/random.js";
import { request } from "../play.js";
import { MatchClient } from "../wasm/play.js";

/**
 * As far as it was recorded. Null if no monster had entered by then.
 * @param {import("../lib/types.js").FullContest} match
 */
export async function abandonedFight({ id, moves, proof, winner }) {
  if (moves.length === 0 || proof === null) return null;
  const { sighting } = await request(`/play/matches/${id}`);
  const client = new MatchClient(deployment().contract, id, null, randomBytes());
  try {
    client.see(sighting, performance.now());
    client.takeProof(proof, performance.now());
    const steps = client.battle()?.log ?? [];
    return steps.length > 0 ? { steps, winner } : null;
  } finally {
    client.free();
  }
}
