// The footer's word on the connection, and a notice for each outage.

import { plural } from "../lib";
import { transact } from "../outbox";
import { type Outage, chain, isConnected, outages } from "../server";
import { type Content, button, notice } from "../ui";
import { isBuilding } from "./startup";

const SAVED = "What you have signed is saved, and goes on when it is back.";
const BRIEFS: Record<Outage, string> = {
  server: "Offline: reconnecting…",
  node: "The chain can't be reached",
  halted: "The chain has stopped",
  indexer: "The index is behind",
  keeper: "No keeper is settling",
  beacon: "The beacon is late",
};
const EXPLANATIONS: Record<Outage, string> = {
  server: `The site's server is not answering, so pages may be out of date. ${SAVED}`,
  node: `The site can't reach the chain's node, so pages may be out of date and nothing new can be sent. ${SAVED}`,
  halted:
    "The chain has stopped making blocks, or the site's node has stopped hearing of them. Nothing can take effect until they resume.",
  indexer:
    "The indexer is down or behind, so cards and lists are out of date. Transactions still go through.",
  keeper:
    "The beacon's round is out, but no keeper is settling the queue. Anyone may settle it, a round at a time, and earn its fees.",
  beacon:
    "No relay has the randomness beacon's round, so the queue can't be settled. Requests keep their place until it comes.",
};
const BUILDING =
  "The chain is still being built. Practice and the rules work now, and the rest will appear here by itself.";

export function Connection(): Content {
  const trouble = outages.value.map((outage) => BRIEFS[outage]).join(" · ");
  const isLive = isConnected.value && !trouble;
  return (
    <span id="connection" class={isLive ? "live" : ""}>
      {isLive ? "Live" : trouble || "Connecting…"}
    </span>
  );
}

export function OutageNotices(): Content {
  if (isBuilding.value) return notice(BUILDING);
  const settle = button("Settle now", () => transact({ type: "settle" }), "small");
  const waiting = ` It holds ${plural(chain.value?.queue.waiting ?? 0, "request")}.`;
  const tell = (it: Outage) =>
    it === "keeper" ? notice(EXPLANATIONS[it] + waiting, "bad", settle) : notice(EXPLANATIONS[it], "bad");
  return outages.value.map(tell);
}
