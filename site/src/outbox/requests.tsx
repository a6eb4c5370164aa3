// Requests as the best block has them, and what their results wait for.

import { type Outage, type Schemas, chain, outageAmong, useGet } from "../server";
import { type Content, expected, onItsWay } from "../ui";

type Queued = Schemas["QueuedRequest"];

export const REFUNDED =
  "Its dice never came, so it was refunded: payments are back in credit, and burned cards are restored.";

const HINDRANCES: Record<Outage, string> = {
  server: "The result will show once the site's server answers again.",
  node: "The result will show once the site reaches the chain again.",
  halted: "The result waits for the chain to make blocks again.",
  indexer: "The result is in, and will show once the indexer catches up.",
  keeper: "The result is late, because nobody is settling the queue.",
  beacon: "The result is late, because the randomness beacon's round can't be had.",
};

/** Null if the node can't say, which leaves the index to answer. */
export function useRequest(id: number | null): Queued | null {
  return useGet("/play/requests/{id}", id === null ? null : { id }).data ?? null;
}

/** `due` is when the request's beacon round is published. */
export function waitSentence(due: number | null, isSettled = false): Content {
  const causes: Outage[] = isSettled ? ["indexer"] : ["keeper", "beacon"];
  const hindrance = outageAmong("server", "node", "halted", ...causes);
  if (hindrance) return HINDRANCES[hindrance];
  if (isSettled) return "The result is in, and will show once its block is final.";
  if (due === null) return "Waiting for the randomness beacon.";
  return ["The randomness beacon gives the result ", expected(due + (chain.value?.pace.inclusion ?? 0)), "."];
}

export function ResultWait({ of }: { of: Queued | null }): Content {
  const wait = waitSentence(of?.status === "pending" ? of.due : null, of?.status === "settled");
  return onItsWay(wait, " You may leave and come back.");
}
