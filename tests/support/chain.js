// Holding a transaction at a stage, and reading what an account paid from the chain.

/** @import { Dev } from "./dev.js" */

/** Blocks and finality that are late enough to be told apart, and quick enough for a test. */
export const LATE_FINALITY_MS = [500, 2000];
/** As a public Hub has them. */
export const HUB_PACE_MS = [2000, 30_000];

/**
 * Stops the node making blocks, until `release` or the end of the test.
 * @param {import("node:test").TestContext} t
 * @param {Dev} dev
 */
export async function holdChain(t, dev) {
  const release = () => dev.rpc("dev_pauseSealing", false);
  await dev.rpc("dev_pauseSealing", true);
  t.after(release);
  // Start from a final block, so that none made earlier is finalized behind the test's back.
  await dev.rpc("engine_createBlock", true, true, null);
  return {
    release,
    /** @returns {Promise<string>} The hash of a new block, which is not final. */
    include: async () => (await dev.rpc("engine_createBlock", true, false, null)).hash,
    /** @param {string} hash */
    finalize: (hash) => dev.rpc("engine_finalizeBlock", hash, null),
  };
}

/**
 * Starts counting. The function that it returns tells what the account has sent, to the pool or
 * a block, and how far its balance has fallen.
 * @param {Dev} dev
 * @param {string} ss58
 */
export async function meter(dev, ss58) {
  const read = async () => ({
    nonce: await dev.rpc("system_accountNextIndex", ss58),
    balance: BigInt((await dev.call(`/play/accounts/${ss58}`)).balance),
  });
  const before = await read();
  return async () => {
    const { nonce, balance } = await read();
    return { transactions: nonce - before.nonce, spent: before.balance - balance };
  };
}
