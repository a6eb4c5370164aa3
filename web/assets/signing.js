// Getting an action signed, by a wallet, by a guest or for a development account. Nothing here sends it.

import { signAsGuest } from "./guests.js";
import { sentence, toHex } from "./lib/format.js";
import { PlayError, config, hasCode, request } from "./play.js";
import { forget, recall, remember } from "./storage.js";
import { extensionOf, isGuest } from "./wallet.js";

/**
 * @import { Schemas } from "./lib/types.js"
 * @import { Action } from "./play.js"
 * @import { Account, Chain, Extension } from "./wallet.js"
 * @typedef {{source: string, padded: boolean}} Signer Which wallet signed, and in what form it was asked to.
 * @typedef {Schemas["ToSave"] & {signer: Signer}} Signed
 */

const SUBWALLET = "subwallet-js";
/** The server may wait out a slot of the chain before it answers. */
const PREPARE_MS = 45_000;

/**
 * @param {Action} action
 * @param {Account} account
 * @param {AbortSignal} signal Once it aborts, the wallet is asked nothing more.
 * @param {() => void} onPrompt Called when it is the wallet's turn.
 * @param {number} [replace] A tip, with which it takes the place of the account's oldest waiting transaction.
 * @returns {Promise<Signed>}
 */
export async function sign(action, account, signal, onPrompt, replace) {
  const { source } = account;
  const extension = extensionOf(account);
  if (!extension)
    return { ...(await signUnprompted(action, account, replace)), signer: { source, padded: false } };

  const intent = { account: account.ss58, action, replace };
  const { payload, chain, padded_method } = await request("/play/prepare", intent, PREPARE_MS);
  // SubWallet may sign with a registry of its own, which leaves out the chain's extensions. Their
  // bytes directly follow the call, so a padded call puts them back. Only a refusal shows the need.
  const padded = source === SUBWALLET && Boolean(padded_method) && recall(await key("pads", source)) === true;
  // Ledger signs other bytes than the payload's, so it must be let to return the whole transaction.
  const asked = padded ? { ...payload, method: padded_method } : { ...payload, withSignedTransaction: true };

  signal.throwIfAborted();
  onPrompt();
  await describeChain(source, extension, chain).catch(declined);
  signal.throwIfAborted();
  const { signature, signedTransaction: whole } = await extension.signer.signPayload(asked).catch(declined);

  const signer = { source, padded };
  const signed_transaction = !whole || padded ? undefined : typeof whole === "string" ? whole : toHex(whole);
  try {
    return { ...(await request("/play/assemble", { payload, signature, signed_transaction })), signer };
  } catch (error) {
    if (hasCode(error, "bad_wallet_signature")) await learnFromBadSignature(signer);
    throw error;
  }
}

/**
 * @param {Action} action
 * @param {Account} account A guest, or a development account.
 * @param {number} [replace]
 */
async function signUnprompted(action, account, replace) {
  if (!isGuest(account))
    return request("/play/dev/sign", { account: account.name, action, replace }, PREPARE_MS);
  const intent = { account: account.ss58, action, replace };
  const prepared = await request("/play/prepare", intent, PREPARE_MS);
  const signature = await signAsGuest(account.address, action, prepared);
  return request("/play/assemble", { payload: prepared.payload, signature });
}

/**
 * Makes the next try differ. Any site can replace what a wallet was told about the chain, so it is
 * told again, and SubWallet is given the other form of the call.
 * @param {Signer} signer
 */
export async function learnFromBadSignature({ source, padded }) {
  forget(await key("told", source));
  if (source === SUBWALLET) remember(await key("pads", source), !padded);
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
  const told = await key("told", source);
  const known = (await metadata.get()).some(
    (it) => it.genesisHash === genesisHash && it.specVersion === specVersion,
  );
  if (known && recall(told) === specVersion) return;
  if (await metadata.provide(chain)) remember(told, specVersion);
}

/**
 * Where a fact about one wallet on this chain is stored.
 * @param {"told" | "pads"} fact
 * @param {string} source
 */
async function key(fact, source) {
  return `chimera.wallet.${fact}.${source}.${(await config()).genesis_hash}`;
}

/**
 * @param {unknown} reason
 * @returns {never}
 */
function declined(reason) {
  throw new PlayError("cancelled", `Your wallet did not sign (${sentence(reason)}). Nothing was sent.`);
}
