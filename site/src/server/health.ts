// Whether the server, the node, the chain, the indexer, the keeper and the beacon are at work.

import { computed } from "@preact/signals";
import { now } from "./clock";
import { isConnected, news } from "./feed";

export type Outage = "server" | "node" | "halted" | "indexer" | "keeper" | "beacon";

/** A healthy chain's clock lags by up to 34 s. */
const HALTED_SECONDS = 60;

export const chain = computed(() => news.value?.chain ?? null);

/** Changes with each new best or finalized block. */
export const tips = computed(() => `${chain.value?.best}/${chain.value?.finalized}`);

const chainOutage = computed((): Outage | null => {
  if (isConnected.value === false) return "server";
  if (!chain.value) return news.value && "node";
  // An instant chain makes a block only when it has something to put in it.
  const isHalted = chain.value.pace.inclusion > 0 && now.value - chain.value.time > HALTED_SECONDS;
  return isHalted ? "halted" : chain.value.queue.stalled;
});
const isIndexBehind = computed(() => Boolean(isConnected.value && chain.value && news.value?.index.behind));

export const outages = computed((): Outage[] => {
  const ofChain = chainOutage.value ? [chainOutage.value] : [];
  return isIndexBehind.value ? [...ofChain, "indexer"] : ofChain;
});

/** The first of these outages that is going on. */
export function outageAmong<Kind extends Outage>(...kinds: Kind[]): Kind | null {
  return kinds.find((kind) => outages.value.includes(kind)) ?? null;
}
