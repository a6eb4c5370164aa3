// The accounts of Polkadot extensions, of guests and of `chimera dev`, and which of them is playing.

import { parseAddress } from "#play";
import { computed, signal } from "@preact/signals";
import { PlayError, recall, remember, sleep } from "../lib";
import { type Schemas, config, knownConfig } from "../server";
import { admitGuests, guestAt, offersGuests, playsHere, storedGuests } from "./guests";

export type Account = { name: string; address: string; ss58: string; source: string };
type Shared = { address: string; name?: string; type?: string; genesisHash?: string | null };
type Chain = Schemas["WalletChain"];
type Signature = { signature: string; signedTransaction?: string | Uint8Array };
export interface Extension {
  accounts: { get(): Promise<Shared[]>; subscribe?(listener: (all: Shared[]) => void): unknown };
  signer: { signPayload(payload: object): Promise<Signature> };
  metadata?: { get(): Promise<Chain[]>; provide(chain: Chain): Promise<boolean> };
}

const DEV = "dev";
const GUEST = "chimera-guest";
const STORAGE_KEY = "chimera.wallet";
/** Extensions inject themselves shortly after the page starts. */
const INJECTION_WAIT_MS = 1000;
/** How long the first page waits for a wallet. One that answers later still signs its player in. */
const RESTORE_WAIT_MS = 2000;
/** Long enough to read a wallet's question and answer it. */
const CONNECT_WAIT_MS = 30_000;
/** A wallet allows any length, and a name is shown in places that can't wrap. */
const LONGEST_NAME = 20;

/** The extensions that have answered, by source. */
const wallets = signal<Record<string, { extension: Extension; held: Account[] }>>({});
/** The extensions that the player has connected, on this visit or an earlier one. */
let allowed = new Set<string>();
/** The choice outlasts a wallet's silence, so that the same account comes back. */
const selected = signal<string | null>(null);

export const accounts = computed((): Account[] => [
  ...(knownConfig.value?.dev_accounts ?? []).map((account) => ({ ...account, source: DEV })),
  ...storedGuests.value.filter(playsHere).map(({ address, ss58 }, place) => {
    return { name: place === 0 ? "Guest" : `Guest ${place + 1}`, address, ss58, source: GUEST };
  }),
  ...Object.values(wallets.value).flatMap(({ held }) => held),
]);

/** An extension's copy of a development key wins, as it was connected on purpose. */
export const accountAt = (address: string | null): Account | undefined =>
  accounts.value.findLast((account) => account.address === address);

export const me = computed(() => accountAt(selected.value) ?? null);

/** Why the account that the player chose is not signed in, if it is not. */
export const absence = computed(() => {
  if (selected.value === null || me.value) return null;
  if ([...allowed].some((source) => !wallets.value[source])) return "silent wallet";
  return guestAt(selected.value) ? "stranded guest" : "lost";
});

export const isGuest = ({ source }: Account): boolean => source === GUEST;
export const isDevelopment = ({ source }: Account): boolean => source === DEV;
export const extensionOf = ({ source }: Account): Extension | undefined => wallets.value[source]?.extension;

export function signsUnprompted(address: string): boolean {
  const account = accountAt(address);
  return account !== undefined && !extensionOf(account);
}

/** The selected account, which anything that signs needs. */
export function signedIn(): Account {
  if (me.value) return me.value;
  const advice = offersGuests() ? "First play as a guest, or connect a wallet." : "First connect a wallet.";
  throw new PlayError("no_account", advice);
}

export function select(address: string | null): void {
  selected.value = address;
  remember(STORAGE_KEY, { selected: address, extensions: [...allowed] });
}

/** Brings back the accounts of the last visit, without asking for any new permission. */
export async function restore(): Promise<void> {
  const last = recall<{ selected: string | null; extensions: string[] }>(STORAGE_KEY);
  allowed = new Set(last?.extensions);
  admitGuests();
  // Only a first visit is given an account. Otherwise a player could pay as another without knowing.
  selected.value = last ? last.selected : (config().dev_accounts[0]?.address ?? null);
  const returning = [...allowed].map(async (source) => {
    if (!providers()[source]) await sleep(INJECTION_WAIT_MS);
    await enable(source);
  });
  await Promise.race([Promise.allSettled(returning), sleep(RESTORE_WAIT_MS)]);
}

/** Asks every extension for its accounts, and selects the one used last, or else the first. */
export async function connect(): Promise<void> {
  const sources = Object.keys(providers());
  const install = `${offersGuests() ? "Play as a guest, or install" : "Install"} a browser extension`;
  if (sources.length === 0)
    throw new Error(`No Polkadot wallet was found. ${install} such as polkadot.js and reload.`);
  const usedLast = selected.value;
  // Each wallet is taken as it answers, so that a silent one can't hold up the others.
  const answers = sources.map(async (source) => {
    const held = await enable(source);
    if (held.length === 0) throw new Error("No accounts");
    allowed.add(source);
    const fallback = me.value && extensionOf(me.value) ? selected.value : held[0].address;
    select(held.some(({ address }) => address === usedLast) ? usedLast : fallback);
  });
  const problem = await Promise.race([
    Promise.any(answers).catch(() => "Your wallet shared no account. Allow this site in the wallet."),
    sleep(CONNECT_WAIT_MS).then(() => "Your wallet has not answered. Open it, and allow this site."),
  ]);
  if (problem) throw new Error(problem);
}

export function providers(): Record<string, { enable(site: string): Promise<Extension> }> {
  return Reflect.get(window, "injectedWeb3") ?? {};
}

async function enable(source: string): Promise<Account[]> {
  const extension = await providers()[source].enable("Chimera");
  const isUsable = ({ type, genesisHash }: Shared) =>
    type !== "ethereum" && (!genesisHash || genesisHash === config().genesis_hash);
  function take(shared: Shared[]): void {
    const held = shared.filter(isUsable).map(({ address: ss58, name }) => {
      return { name: shortened(name || ss58), address: parseAddress(ss58), ss58, source };
    });
    wallets.value = { ...wallets.value, [source]: { extension, held } };
  }
  const shared = await extension.accounts.get();
  const isNew = !wallets.value[source];
  take(shared);
  if (isNew) extension.accounts.subscribe?.(take);
  return wallets.value[source].held;
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}
