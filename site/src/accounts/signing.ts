// Getting an action signed, by a wallet, by a guest or for a development account. Nothing here sends it.

import { PlayError, forget, hasCode, recall, remember, sentence, toHex } from "../lib";
import { type Action, type Schemas, config, post } from "../server";
import { signAsGuest } from "./guests";
import { type Account, type Extension, extensionOf, isGuest } from "./wallet";

/** Which wallet signed, and in what form it was asked to. */
type Signer = { source: string; padded: boolean };
export type Signed = Schemas["ToSave"] & { signer: Signer };

const SUBWALLET = "subwallet-js";
/** The server may wait out a slot of the chain before it answers. */
const PREPARE_MS = 45_000;

/** Where a fact about one wallet on this chain is stored. */
const keyOf = (fact: "told" | "pads", source: string) =>
  `chimera.wallet.${fact}.${source}.${config().genesis_hash}`;

/**
 * Once `cancelled` aborts, the wallet is asked nothing more. `onPrompt` is called when it is the wallet's
 * turn. `replace` is a tip, with which the transaction takes the place of the account's oldest waiting one.
 */
export async function sign(
  action: Action,
  account: Account,
  cancelled: AbortSignal,
  onPrompt: () => void,
  replace?: number,
): Promise<Signed> {
  const [extension, signer] = [extensionOf(account), { source: account.source, padded: false }];
  if (!extension && !isGuest(account))
    return {
      ...(await post("/play/dev/sign", { account: account.name, action, replace }, PREPARE_MS)),
      signer,
    };

  const prepared = await post("/play/prepare", { account: account.ss58, action, replace }, PREPARE_MS);
  const { payload, chain, padded_method: method } = prepared;
  if (!extension) {
    const signature = await signAsGuest(account.address, action, prepared);
    return { ...(await post("/play/assemble", { payload, signature })), signer };
  }

  // SubWallet may sign with a registry of its own, which leaves out the chain's extensions. Their
  // bytes directly follow the call, so a padded call puts them back. Only a refusal shows the need.
  signer.padded = signer.source === SUBWALLET && Boolean(method) && recall(keyOf("pads", SUBWALLET)) === true;
  // Ledger signs other bytes than the payload's, so it must be let to return the whole transaction.
  const asked = signer.padded ? { ...payload, method } : { ...payload, withSignedTransaction: true };

  cancelled.throwIfAborted();
  onPrompt();
  await describeChain(signer.source, extension, chain).catch(declined);
  cancelled.throwIfAborted();
  const { signature, signedTransaction } = await extension.signer.signPayload(asked).catch(declined);
  const whole = (!signer.padded && signedTransaction) || undefined;
  const signed_transaction = typeof whole === "object" ? toHex(whole) : whole;
  try {
    return { ...(await post("/play/assemble", { payload, signature, signed_transaction })), signer };
  } catch (error) {
    if (hasCode(error, "bad_wallet_signature")) learnFromBadSignature(signer);
    throw error;
  }
}

/**
 * Makes the next try differ. Any site can replace what a wallet was told about the chain, so the wallet
 * is told again, and SubWallet is given the other form of the call.
 */
export function learnFromBadSignature({ source, padded }: Signer): void {
  forget(keyOf("told", source));
  if (source === SUBWALLET) remember(keyOf("pads", source), !padded);
}

/**
 * polkadot.js signs a transaction extension that it doesn't know as if it were empty, and the chain
 * then refuses the signature. The wallet asks its user about this, so it is told once per runtime.
 */
async function describeChain(source: string, { metadata }: Extension, chain: Schemas["WalletChain"]) {
  if (!metadata || Object.keys(chain.userExtensions).length === 0) return;
  const isThisRuntime = ({ genesisHash, specVersion }: typeof chain) =>
    genesisHash === chain.genesisHash && specVersion === chain.specVersion;
  // A wallet may have this runtime's description from another site, without the extensions.
  const wasTold = recall(keyOf("told", source)) === chain.specVersion;
  if ((await metadata.get()).some(isThisRuntime) && wasTold) return;
  if (await metadata.provide(chain)) remember(keyOf("told", source), chain.specVersion);
}

function declined(reason: unknown): never {
  throw new PlayError("cancelled", `Your wallet did not sign (${sentence(reason)}). Nothing was sent.`);
}
