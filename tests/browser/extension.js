// A wallet extension for tests. It signs with polkadot.js's own code, and knows about the chain
// only what the page tells it.

import { Keyring } from "@polkadot/keyring";
import { Struct, TypeRegistry } from "@polkadot/types";
import { compactAddLength, u8aConcat, u8aToHex } from "@polkadot/util";
import { cryptoWaitReady } from "@polkadot/util-crypto";

/**
 * @typedef {object} Manner
 * @property {string} [source] The name that it injects itself under.
 * @property {string} [name] What it calls its first account.
 * @property {boolean} [ownRegistry] It ignores what it is told about the chain, as SubWallet can.
 * @property {(payload: any) => object} [rewrite] It signs another payload, and returns the whole transaction, as Ledger does.
 */

/**
 * @param {import("playwright-core").Page} page
 * @param {string | string[]} secretUris Its accounts.
 * @param {Manner} manner
 */
export async function installExtension(page, secretUris, { source = "test-wallet", ...manner } = {}) {
  await cryptoWaitReady();
  const type = "sr25519";
  const keyring = new Keyring({ type });
  let pairs = [secretUris].flat().map((uri) => keyring.addFromUri(uri));
  const wallet = {
    ...manner,
    ss58: pairs[0].address,
    refuses: false,
    /** It lets no site in. */
    locked: false,
    signed: 0,
    chains: /** @type {any[]} */ ([]),
    /** It answers nothing before this does. */
    attention: Promise.resolve(),
    /** @param {string[]} uris Its accounts from now on, which it tells any page that has subscribed. */
    async hold(uris) {
      pairs = uris.map((uri) => keyring.addFromUri(uri));
      await page.evaluate(
        (detail) => dispatchEvent(new CustomEvent("accounts", { detail })),
        methods.accounts(null),
      );
    },
    /** Stops answering, until the function that this returns is called. */
    fallSilent() {
      let wake = () => {};
      wallet.attention = new Promise((resolve) => (wake = resolve));
      return wake;
    },
  };

  /** @type {Record<string, (argument: any) => unknown>} */
  const methods = {
    enable() {
      if (wallet.locked) throw new Error("Locked");
      return true;
    },
    accounts: () =>
      pairs.map(({ address }, index) => ({
        address,
        name: index ? `Wallet key ${index + 1}` : (manner.name ?? "Wallet key"),
        type,
      })),
    chains: () => wallet.chains.map(({ genesisHash, specVersion }) => ({ genesisHash, specVersion })),
    provide: (chain) => wallet.chains.push(chain) > 0,
    sign(asked) {
      if (wallet.refuses) throw new Error("Cancelled");
      if (wallet.rewrite && !asked.withSignedTransaction) throw new Error("The site must allow changes");
      const payload = wallet.rewrite?.(asked) ?? asked;
      const chain = wallet.chains.findLast(({ genesisHash }) => genesisHash === payload.genesisHash);
      const registry = new TypeRegistry();
      const userExtensions = wallet.ownRegistry ? undefined : chain?.userExtensions;
      registry.setSignedExtensions(payload.signedExtensions, userExtensions, true);
      const unsigned = registry.createType("ExtrinsicPayload", payload, { version: payload.version });
      const pair = keyring.getPair(payload.address);
      const { signature } = unsigned.sign(pair);
      const signedTransaction = wallet.rewrite && assemble(registry, pair.publicKey, signature, payload);
      return { id: ++wallet.signed, signature, signedTransaction };
    },
  };
  const binding = `ask ${source}`;
  await page.exposeFunction(binding, async (/** @type {string} */ name, /** @type {unknown} */ argument) => {
    await wallet.attention;
    return methods[name](argument);
  });

  await page.addInitScript(
    ([source, binding]) => {
      const ask = (/** @type {string} */ name) => (/** @type {unknown} */ argument) =>
        Reflect.get(window, binding)(name, argument);
      const subscribe = (/** @type {(accounts: unknown) => void} */ listener) =>
        addEventListener("accounts", (event) => listener(Reflect.get(event, "detail")));
      const enable = async (/** @type {string} */ site) =>
        (await ask("enable")(site)) && {
          accounts: { get: ask("accounts"), subscribe },
          metadata: { get: ask("chains"), provide: ask("provide") },
          signer: { signPayload: ask("sign") },
        };
      const others = Reflect.get(window, "injectedWeb3");
      Reflect.set(window, "injectedWeb3", { ...others, [source]: { version: "1", enable } });
    },
    [source, binding],
  );
  return wallet;
}

/**
 * A signed transaction of version 4. polkadot.js's own `Extrinsic` would need the chain's metadata.
 * @param {TypeRegistry} registry
 * @param {Uint8Array} publicKey
 * @param {string} signature
 * @param {any} payload
 */
function assemble(registry, publicKey, signature, payload) {
  const [signedV4, accountId] = [0x84, 0];
  const extensions = new Struct(registry, registry.getSignedExtensionTypes(), payload).toU8a();
  return u8aToHex(
    compactAddLength(u8aConcat([signedV4, accountId], publicKey, signature, extensions, payload.method)),
  );
}
