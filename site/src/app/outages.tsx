// The footer's word on the connection, and a notice for each outage.

import type { VNode } from "preact";
import { plural } from "../lib";
import { transact } from "../outbox";
import { type Outage, chain, isConnected, outages } from "../server";
import { type Content, Notice, button, notice } from "../ui";
import { isBuilding } from "./startup";

const SAVED = "What you have signed is saved, and goes on when it is back.";
const OUTAGES: Record<Outage, { brief: string; text: string }> = {
  server: {
    brief: "Offline: reconnecting…",
    text: `The site's server is not answering, so pages may be out of date. ${SAVED}`,
  },
  node: {
    brief: "The chain can't be reached",
    text: `The site can't reach the chain's node, so pages may be out of date and nothing new can be sent. ${SAVED}`,
  },
  halted: {
    brief: "The chain has stopped",
    text: "The chain has stopped making blocks, or the site's node has stopped hearing of them. Nothing can take effect until they resume.",
  },
  indexer: {
    brief: "The index is behind",
    text: "The indexer is down or behind, so cards and lists are out of date. Transactions still go through.",
  },
  keeper: {
    brief: "No keeper is settling",
    text: "The beacon's round is out, but no keeper is settling the queue. Anyone may settle it, a round at a time, and earn its fees.",
  },
  beacon: {
    brief: "The beacon is late",
    text: "No relay has the randomness beacon's round, so the queue can't be settled. Requests keep their place until it comes.",
  },
};
const BUILDING =
  "The chain is still being built. Practice and the rules work now, and the rest will appear here by itself.";

export function Connection(): VNode {
  const trouble = outages.value.map((outage) => OUTAGES[outage].brief).join(" · ");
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
  return outages.value.map((outage) => (
    <Notice key={outage} tone="bad" action={outage === "keeper" && settle}>
      {OUTAGES[outage].text}
      {outage === "keeper" && ` It holds ${plural(chain.value?.queue.waiting ?? 0, "request")}.`}
    </Notice>
  ));
}
