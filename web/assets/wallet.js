// The accounts of Polkadot extensions, of guests and of `chimera dev`, and which of them is playing.

import { GUEST_PREFIX, admitGuests, guestAt, offersGuests, playsHere, storedGuests } from "./guests.js";
import { channel } from "./lib/channel.js";
import { sleep } from "./lib/waits.js";
import { PlayError, config } from "./play.js";
import { recall, remember } from "./storage.js";
import { parseAddress } from "./wasm/play.js";

/**
 * @typedef {{name: string, address: string, ss58: string, source: string}} Account
 * @typedef {{address: string, name?: string, type?: string, genesisHash?: string | null}} InjectedAccount
 * @typedef {{genesisHash: string, specVersion: number, userExtensions: object}} Chain
 * @typedef {{signature: string, signedTransaction?: string | Uint8Array}} Signature
 * @typedef {object} Extension
 * @property {{get(): Promise<InjectedAccount[]>, subscribe?(listener: (all: InjectedAccount[]) => void): unknown}} accounts
 * @property {{signPayload(payload: object): Promise<Signature>}} signer
 * @property {{get(): Promise<Chain[]>, provide(chain: Chain): Promise<boolean>}} [metadata]
 * @typedef {{enable(site: string): Promise<Extension>}} Provider
 */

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

/** @type {Map<string, Account[]>} */
const accountsBySource = new Map();
/** @type {Map<string, Extension>} */
const extensions = new Map();
/** @type {Set<string>} The extensions that the player has connected, on this visit or an earlier one. */
let allowed = new Set();
const { listen, notify } = channel();
/** @type {string | null} It outlasts a wallet's silence, so that the same account comes back. */
let selected = null;
let restored = false;

export function accounts() {
  return [...accountsBySource.values()].flat();
}

export function current() {
  // An extension's copy of a development key wins, as it was connected on purpose.
  return accounts().findLast((account) => account.address === selected) ?? null;
}

/** The selected account, which anything that signs needs. */
export function signedIn() {
  const account = current();
  const advice = offersGuests() ? "First play as a guest, or connect a wallet." : "First connect a wallet.";
  if (!account) throw new PlayError("no_account", advice);
  return account;
}

/** Whether the player chose an account, and a wallet that may hold it has not answered. */
export function awaitsWallet() {
  const silent = [...allowed].some((source) => !extensions.has(source));
  return restored && silent && selected !== null && !current();
}

/** Whether the account that the player chose is no longer in any wallet. */
export function hasLostAccount() {
  return restored && selected !== null && !current() && !awaitsWallet();
}

/** Whether the player chose a guest whose game this site does not serve. */
export function hasStrandedGuest() {
  return hasLostAccount() && guestAt(selected ?? undefined) !== undefined;
}

/**
 * A guest and a development account have none.
 * @param {Account} account
 */
export function extensionOf({ source }) {
  return extensions.get(source);
}

/** @param {Account} account */
export function isGuest({ source }) {
  return source === GUEST;
}

/** @param {Account} account */
export function isDevelopment({ source }) {
  return source === DEV;
}

/** @param {string | null} address It may be that of a guest who has just been stored. */
export function select(address) {
  listGuests();
  selected = address;
  remember(STORAGE_KEY, { selected, extensions: [...allowed] });
  notify();
}

export const onChange = listen;

/** Brings back the accounts of the last visit, without asking for any new permission. */
export async function restore() {
  const { dev_accounts, ...game } = await config();
  admitGuests(game);
  accountsBySource.set(
    DEV,
    dev_accounts.map((account) => ({ ...account, source: DEV })),
  );
  listGuests();
  addEventListener("storage", ({ key }) => {
    if (key !== null && !key.startsWith(GUEST_PREFIX)) return;
    listGuests();
    notify();
  });

  /** @type {{selected: string | null, extensions: string[]} | null} */
  const last = recall(STORAGE_KEY);
  allowed = new Set(last?.extensions);
  // Only a first visit is given an account. Otherwise a player could pay as another without knowing.
  selected = last ? last.selected : (dev_accounts[0]?.address ?? null);

  const returning = [...allowed].map(async (source) => {
    if (!providers()[source]) await sleep(INJECTION_WAIT_MS);
    await enable(source);
    notify();
  });
  await Promise.race([Promise.allSettled(returning), sleep(RESTORE_WAIT_MS)]);
  restored = true;
  notify();
}

/** Asks every extension for its accounts, and selects the one used last, or else the first. */
export async function connect() {
  const sources = Object.keys(providers());
  if (sources.length === 0) {
    const install = offersGuests() ? "Play as a guest, or install" : "Install";
    throw new PlayError(
      "no_extension",
      `No Polkadot wallet was found. ${install} a browser extension such as polkadot.js and reload.`,
    );
  }
  const usedLast = selected;
  const noAccounts = new PlayError(
    "no_accounts",
    "Your wallet shared no account. Allow this site in the wallet.",
  );
  // Each wallet is taken as it answers, so that a silent one can't hold up the others.
  const answers = sources.map(async (source) => {
    const found = await enable(source);
    if (found.length === 0) throw noAccounts;
    allowed.add(source);
    const fallback = [DEV, GUEST].includes(current()?.source ?? DEV) ? found[0].address : selected;
    select(found.some(({ address }) => address === usedLast) ? usedLast : fallback);
  });
  const first = Promise.any(answers).catch((/** @type {AggregateError} */ { errors }) => {
    throw errors.find((error) => error instanceof PlayError) ?? noAccounts;
  });
  const silence = sleep(CONNECT_WAIT_MS).then(() => {
    throw new PlayError("silent_wallet", "Your wallet has not answered. Open it, and allow this site.");
  });
  await Promise.race([first, silence]);
}

function listGuests() {
  const named = storedGuests()
    .filter(playsHere)
    .map(({ address, ss58 }, place) => {
      return { name: place === 0 ? "Guest" : `Guest ${place + 1}`, address, ss58, source: GUEST };
    });
  accountsBySource.set(GUEST, named);
}

/** @returns {Record<string, Provider>} */
function providers() {
  return Reflect.get(window, "injectedWeb3") ?? {};
}

/** @param {string} source */
async function enable(source) {
  const extension = await providers()[source].enable("Chimera");
  const { genesis_hash } = await config();

  /** @param {InjectedAccount[]} shared */
  function take(shared) {
    const usable = shared.filter(
      ({ type, genesisHash }) => type !== "ethereum" && (!genesisHash || genesisHash === genesis_hash),
    );
    const found = usable.map(({ address: ss58, name }) => {
      return { name: shortened(name || ss58), address: parseAddress(ss58), ss58, source };
    });
    accountsBySource.set(source, found);
    return found;
  }

  const found = take(await extension.accounts.get());
  if (!extensions.has(source)) {
    extension.accounts.subscribe?.((shared) => {
      take(shared);
      notify();
    });
  }
  extensions.set(source, extension);
  return found;
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}
