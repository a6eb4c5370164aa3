// The names that accounts have given themselves, looked up in batches.

import { type Signal, signal } from "@preact/signals";
import { sleep } from "../lib";
import { can, enclosed, get, onChange, queries } from "../server";

/** More would not fit a URL. */
const BATCH = 64;

const names = new Map<string, Signal<string | null>>();
const wanted = new Set<string>();
let asking: Promise<void> | undefined;

/** An account has no name until the answer comes, which draws again whatever asked. */
export function chosenName(address: string): string | null {
  const known = enclosed().names?.[address];
  const name = names.get(address) ?? signal(known ?? null);
  if (!names.has(address) && known === undefined) void lookUp([address]);
  names.set(address, name);
  return name.value;
}

onChange(({ everything, inIndex }) => {
  const isRenamed = inIndex.some(({ events }) => events.some(({ type }) => type === "named"));
  return (everything || isRenamed) && lookUp([...names.keys()]);
});

async function lookUp(addresses: string[]): Promise<void> {
  if (addresses.length === 0 || !can("names")) return;
  for (const address of addresses) wanted.add(address);
  await (asking ??= askForWanted());
}

/** One request at a time, so that an old answer can't overwrite a newer one. */
async function askForWanted(): Promise<void> {
  // By then, the rest of what is being drawn has joined the batch.
  await sleep(0);
  while (wanted.size > 0) {
    const accounts = [...wanted].slice(0, BATCH);
    for (const address of accounts) wanted.delete(address);
    const queryFn = () => get("/v1/names", { accounts });
    const answer = await queries
      .fetchQuery({ queryKey: ["/v1/names", {}], queryFn, staleTime: 0 })
      .catch(() => null);
    for (const account of answer ? accounts : [])
      names.get(account)!.value = answer?.items.find(({ address }) => address === account)?.name ?? null;
  }
  asking = undefined;
}
