// Moves of a game that has no keeper, so that every request can be read both pending and settled.

import assert from "node:assert/strict";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";

/**
 * @import { Card, Schemas, SetName } from "../../site/src/server/types.js"
 * @typedef {{fighter: number, item?: number}} Deck One slot is enough to show every field.
 */

/** @param {Deck} deck */
export const deckText = ({ fighter, item }) => (item ? `${fighter}+${item}:best` : `${fighter}:best`);

/**
 * @param {import("../support/seeded.js").Seeded} dev
 * @param {import("./schema-client.js").Client} api
 */
export function gameOn(dev, api) {
  /** @type {Set<string>} */
  const actionsSent = new Set();
  const { skip } = keeperless(dev);

  /** @param {number} block */
  const indexed = (block) =>
    until(async () => (await api.exchange("/ready")).answer.block >= block, "the index");

  /**
   * Returns once the index shows it.
   * @param {string} account
   * @param {Schemas["Action"]} action
   */
  async function send(account, action) {
    const receipt = await api.post("/play/dev/send", { account, action });
    actionsSent.add(action.type);
    await indexed(receipt.block);
    return receipt;
  }

  /**
   * Reads the request that a receipt made, settles it and reads it again.
   * @param {{request: number | null}} receipt
   */
  async function settle({ request }) {
    assert.ok(request !== null);
    const read = () =>
      Promise.all([api.get(`/play/requests/${request}`), api.get(`/v1/requests/${request}`)]);
    for (const { status } of await read()) assert.equal(status, "pending");

    await skip(2);
    const body = { account: dev.accounts.ferdie.ss58, action: { type: "settle" } };
    await until(async () => (await api.exchange("/play/quote", { body })).status === 200, "the round");
    await send("ferdie", { type: "settle" });

    const [ahead, { status }] = await read();
    assert.equal(status, "settled");
    assert.ok(ahead.status === "settled" && ahead.result);
    return ahead.result;
  }

  /**
   * Mints until `pick` finds what it needs among an account's cards. The seed decides how many packs that takes.
   * @template Found
   * @param {string} account
   * @param {SetName} set
   * @param {(cards: Card[]) => Found} pick
   */
  async function obtain(account, set, pick) {
    const owner = dev.accounts[account].address;
    for (;;) {
      const found = pick((await api.get("/v1/cards", { owner, set, sort: "-id", limit: 200 })).items);
      if (found) return found;
      await settle(await send(account, { type: "mint", set, count: 20 }));
    }
  }

  return { actionsSent, send, skip, settle, obtain };
}
