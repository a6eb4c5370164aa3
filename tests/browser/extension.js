// A wallet extension for tests. It signs with polkadot.js's own code, and knows about the chain
// only what the page tells it.

import { Keyring } from "@polkadot/api";
import { TypeRegistry } from "@polkadot/types";
import { cryptoWaitReady } from "@polkadot/util-crypto";

/**
 * @param {import("playwright-core").Page} page
 * @param {string} secretUri
 */
export async function installExtension(page, secretUri) {
  await cryptoWaitReady();
  const type = "sr25519";
  const pair = new Keyring({ type }).addFromUri(secretUri);
  const wallet = { ss58: pair.address, refuses: false, signed: 0, chains: /** @type {any[]} */ ([]) };

  /** @type {Record<string, (argument: any) => unknown>} */
  const methods = {
    accounts: () => [{ address: pair.address, name: "Wallet key", type }],
    chains: () => wallet.chains.map(({ genesisHash, specVersion }) => ({ genesisHash, specVersion })),
    provide: (chain) => wallet.chains.push(chain) > 0,
    sign(payload) {
      if (wallet.refuses) throw new Error("Cancelled");
      const chain = wallet.chains.findLast(({ genesisHash }) => genesisHash === payload.genesisHash);
      const registry = new TypeRegistry();
      registry.setSignedExtensions(payload.signedExtensions, chain?.userExtensions, true);
      const unsigned = registry.createType("ExtrinsicPayload", payload, { version: payload.version });
      return { id: ++wallet.signed, ...unsigned.sign(pair) };
    },
  };
  await page.exposeFunction("askWallet", (/** @type {string} */ name, /** @type {unknown} */ argument) =>
    methods[name](argument),
  );

  await page.addInitScript(() => {
    const ask = (/** @type {string} */ name) => (/** @type {unknown} */ argument) =>
      Reflect.get(window, "askWallet")(name, argument);
    const enable = async () => ({
      accounts: { get: ask("accounts") },
      metadata: { get: ask("chains"), provide: ask("provide") },
      signer: { signPayload: ask("sign") },
    });
    Reflect.set(window, "injectedWeb3", { "test-wallet": { version: "1", enable } });
  });
  return wallet;
}
