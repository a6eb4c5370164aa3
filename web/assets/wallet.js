// Accounts from Polkadot extensions and from `chimera dev`, behind one `send`.

import { PlayError, account as lookUp, config, request } from "./play.js";

/**
 * @import { Action, Quote, Receipt } from "./play.js"
 * @typedef {{name: string, address: string, ss58: string, source: string}} Account
 * @typedef {(step: "preparing" | "signing" | "sending") => void} OnStep
 * @typedef {{address: string, name?: string, type?: string, genesisHash?: string | null}} InjectedAccount
 * @typedef {{genesisHash: string, specVersion: number, userExtensions: object}} Chain
 * @typedef {object} Extension
 * @property {{get(): Promise<InjectedAccount[]>}} accounts
 * @property {{signPayload(payload: object): Promise<{signature: string}>}} signer
 * @property {{get(): Promise<Chain[]>, provide(chain: Chain): Promise<boolean>}} [metadata]
 * @typedef {{enable(site: string): Promise<Extension>}} Provider
 */

const DEV = "dev";
const STORAGE_KEY = "chimera.wallet";
/** Extensions inject themselves shortly after the page starts. */
const INJECTION_WAIT_MS = 1000;

/** @type {Map<string, Account[]>} */
const accountsBySource = new Map();
/** @type {Map<string, Extension>} */
const extensions = new Map();
/** @type {Set<(account: Account | null) => void>} */
const listeners = new Set();
/** @type {string | null} */
let selected = null;

export function accounts() {
  return [...accountsBySource.values()].flat();
}

export function current() {
  // An extension's copy of a development key wins, as it was connected on purpose.
  return accounts().findLast((account) => account.address === selected) ?? null;
}

/** @param {string | null} address */
export function select(address) {
  selected = address;
  remember(STORAGE_KEY, { selected, extensions: [...extensions.keys()] });
  notify();
}

/** @param {(account: Account | null) => void} listener */
export function onChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Brings back the accounts of the last visit, without asking for any new permission. */
export async function restore() {
  const { dev_accounts } = await config();
  accountsBySource.set(
    DEV,
    dev_accounts.map((account) => ({ ...account, source: DEV })),
  );

  /** @type {{selected: string | null, extensions: string[]} | null} */
  const last = recall(STORAGE_KEY);
  const allowed = last?.extensions ?? [];
  if (allowed.some((name) => !providers()[name])) {
    await new Promise((resolve) => setTimeout(resolve, INJECTION_WAIT_MS));
  }
  await Promise.allSettled(allowed.map(enable));

  selected = last?.selected ?? null;
  const signedOut = last?.selected === null;
  if (!current() && !signedOut) selected = dev_accounts[0]?.address ?? null;
  notify();
}

/** Asks every extension for its accounts, and selects the first unless one of them is selected. */
export async function connect() {
  const names = Object.keys(providers());
  if (names.length === 0) {
    throw new PlayError(
      "no_extension",
      "No Polkadot wallet was found. Install a browser extension such as polkadot.js, then reload.",
    );
  }
  const results = await Promise.allSettled(names.map(enable));
  const found = accounts().filter((account) => account.source !== DEV);
  if (found.length === 0) {
    for (const result of results) {
      if (result.status === "rejected" && result.reason instanceof PlayError) throw result.reason;
    }
    throw new PlayError("no_accounts", "Your wallet shared no account. Allow this site in the wallet.");
  }
  select((found.find((account) => account.address === selected) ?? found[0]).address);
  return accounts();
}

/**
 * @param {Action} action
 * @returns {Promise<Quote>}
 */
export async function quote(action) {
  return request("/play/quote", { account: signedIn().ss58, action });
}

/**
 * @param {Action} action
 * @param {OnStep} [onStep]
 * @param {Account} [account] for an action that was made for one account, whoever is selected now
 * @returns {Promise<Receipt>}
 */
export async function send(action, onStep = () => {}, account = signedIn()) {
  const extension = extensions.get(account.source);
  if (!extension) {
    onStep("sending");
    return request("/play/dev/send", { account: account.name, action });
  }

  onStep("preparing");
  const { payload, chain } = await request("/play/prepare", { account: account.ss58, action });
  onStep("signing");
  const signing = describeChain(account.source, extension, chain).then(() =>
    extension.signer.signPayload(payload),
  );
  const { signature } = await signing.catch((error) => {
    const reason = error instanceof Error ? error.message : String(error);
    throw new PlayError("cancelled", `Your wallet did not sign (${reason}). Nothing was sent.`);
  });
  onStep("sending");
  return request("/play/submit", { payload, signature });
}

/** The selected account, which anything that signs needs. */
export function signedIn() {
  const account = current();
  if (!account) throw new PlayError("no_account", "Connect a wallet and choose an account first.");
  return account;
}

/** @returns {Record<string, Provider>} */
function providers() {
  return Reflect.get(window, "injectedWeb3") ?? {};
}

/** @param {string} source */
async function enable(source) {
  const extension = await providers()[source].enable("Chimera");
  const { genesis_hash } = await config();
  const usable = (await extension.accounts.get()).filter(
    ({ type, genesisHash }) => type !== "ethereum" && (!genesisHash || genesisHash === genesis_hash),
  );
  const found = usable.map(async ({ address: ss58, name }) => {
    const { address } = await lookUp(ss58);
    return { name: name ?? ss58, address, ss58, source };
  });
  accountsBySource.set(source, await Promise.all(found));
  extensions.set(source, extension);
}

/**
 * polkadot.js signs a transaction extension that it doesn't know as if it were empty, and the chain
 * then refuses the signature. The wallet asks its user about this, so it is told once per runtime.
 * @param {string} source
 * @param {Extension} extension
 * @param {Chain} chain
 */
async function describeChain(source, { metadata }, chain) {
  if (!metadata || Object.keys(chain.userExtensions).length === 0) return;
  const { genesisHash, specVersion } = chain;
  // A wallet may have this runtime's description from another site, without the extensions.
  const key = `${STORAGE_KEY}.told.${source}.${genesisHash}`;
  const known = (await metadata.get()).some(
    (it) => it.genesisHash === genesisHash && it.specVersion === specVersion,
  );
  if (known && recall(key) === specVersion) return;
  if (await metadata.provide(chain)) remember(key, specVersion);
}

function notify() {
  for (const listener of listeners) listener(current());
}

/** @param {string} key */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Without storage, a choice lasts until the page is closed.
  }
}
