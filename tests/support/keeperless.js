// Moves on a `chimera dev --no-keeper`, where nothing is drawn, settled or closed until a test says so.

import { until } from "./dev.js";

/** @param {import("./dev.js").Dev} dev */
export function keeperless(dev) {
  /** @param {number} block */
  const indexed = (block) => until(async () => (await dev.call("/ready")).block >= block, "the index");

  /**
   * Returns once the index shows it.
   * @param {string} account
   * @param {object} action
   */
  async function send(account, action) {
    const receipt = await dev.send(account, action);
    await indexed(receipt.block);
    return receipt;
  }

  /** @param {number} seconds */
  async function skip(seconds) {
    await dev.rpc("dev_advanceClock", seconds);
    await dev.rpc("engine_createBlock", true, true, null);
    await indexed(Number((await dev.rpc("chain_getHeader")).number));
  }

  /** Settles the round at the head of the queue. */
  async function settle() {
    await skip(2);
    const trial = { account: dev.accounts.ferdie.ss58, action: { type: "settle" } };
    await until(async () => !(await dev.call("/play/quote", trial)).error, "the round");
    await send("ferdie", trial.action);
  }

  /**
   * @param {string} account
   * @param {string} set
   * @returns {Promise<number[]>}
   */
  async function mint(account, set, count = 1) {
    const { request } = await send(account, { type: "mint", set, count });
    await settle();
    return (await dev.settled(request)).cards;
  }

  /** Funds the pot, and waits out the period between draws. */
  async function prepareDraw() {
    await send("ferdie", { type: "sponsor", amount: `${10n ** 19n}` });
    await skip((await dev.call("/v1/deployment")).settings.tournament_period);
  }

  /** The draw stays pending until `settle`. */
  async function requestDraw() {
    await prepareDraw();
    await send("ferdie", { type: "request_draw" });
  }

  async function draw() {
    await requestDraw();
    await settle();
  }

  /**
   * Gives an account credit, by selling a new card to Ferdie.
   * @param {string} account
   */
  async function earn(account) {
    const sale = { id: (await mint(account, "elemental"))[0], price: `${10n ** 19n}` };
    await send(account, { type: "offer", ...sale });
    await send("ferdie", { type: "buy", ...sale, wear: 0 });
  }

  return { send, skip, settle, mint, prepareDraw, requestDraw, draw, earn };
}
