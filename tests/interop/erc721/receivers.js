// `safeTransferFrom` to contracts that accept a card, and to ones that don't.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Interface, ZeroAddress, dataSlice, hexlify, keccak256 } from "ethers";
import { balances, emits, parse, refuses } from "./checks.js";
import { approvedCard, as, at, cards, cast, freshCard, receivers } from "./scene.js";
import { ACCEPTED, SAFE, SAFE_WITH_DATA } from "./standard.js";

/** @import { Account } from "./scene.js" */

export function describeReceivers() {
  describe("a receiver that accepts", () => {
    /**
     * @param {Account} sender
     * @param {string} [data]
     */
    async function receives(sender, data) {
      const id = await approvedCard();
      const [had, held] = await balances(at.owner, at.Accepts);
      const args = [at.owner, at.Accepts, id];
      const sending = data ? as(sender)[SAFE_WITH_DATA](...args, data) : as(sender)[SAFE](...args);
      const { logs } = await emits(sending, ["Transfer", ...args]);
      assert.deepEqual(parse(logs, new Interface(receivers.Accepts.abi), at.Accepts), [
        ["Received", at.game, sender.address, at.owner, id, keccak256(data ?? "0x")],
        ["Saw", at.Accepts, ZeroAddress, had - 1n, held + 1n],
      ]);
      const hookBegan = logs.findIndex(({ address }) => address === at.Accepts);
      assert.deepEqual(parse(logs.slice(0, hookBegan)), [["Transfer", ...args]]);
      assert.equal(await cards.ownerOf(id), at.Accepts);
    }

    test("gets the operator, sender and id, and reads the transfer as done", async () => {
      for (const sender of [cast.owner, cast.approved, cast.operator]) await receives(sender);
    });

    for (const length of [0, 1, 32, 33, 1000, 8191, 20_001]) {
      test(`gets data of length ${length} unchanged`, async () => {
        await receives(cast.operator, hexlify(Uint8Array.from({ length }, (_, index) => 1 + (index % 251))));
      });
    }

    test("may answer with more than 32 bytes", async () => {
      for (const length of [32, 33, 1000]) {
        const args = [at.owner, at.Echoes, await freshCard()];
        const answer = ACCEPTED.padEnd(2 + 2 * length, "0");
        await emits(as(cast.owner)[SAFE_WITH_DATA](...args, answer), ["Transfer", ...args]);
      }
    });

    test("is not called by transferFrom", async () => {
      const args = [at.owner, at.Accepts, await freshCard()];
      const { logs } = await emits(as(cast.owner).transferFrom(...args), ["Transfer", ...args]);
      assert.deepEqual(parse(logs, new Interface(receivers.Accepts.abi), at.Accepts), []);
    });
  });

  describe("a receiver that refuses stops safeTransferFrom, but not transferFrom", () => {
    const word = (/** @type {string} */ start) => start.padEnd(66, "0");
    for (const [how, name, answer] of [
      ["it reverts", "Reverts"],
      ["it reverts with the accepting value", "RevertsWithTheValue"],
      ["it has no such function", "HasNoHook"],
      ["it answers nothing", "Echoes"],
      ["it answers a wrong value", "Echoes", word("0x150b7a03")],
      ["it answers the right value in 4 bytes", "Echoes", ACCEPTED],
      ["it answers the right value in 31 bytes", "Echoes", dataSlice(word(ACCEPTED), 0, 31)],
      ["it answers the right value with dirty padding", "Echoes", word(`${ACCEPTED}01`)],
    ]) {
      test(how, async () => {
        const args = [at.owner, at[name], await approvedCard()];
        await refuses(
          cast.owner,
          [SAFE_WITH_DATA, ...args, answer ?? "0x"],
          ["ERC721InvalidReceiver", at[name]],
        );
        if (!answer) await refuses(cast.owner, [SAFE, ...args], ["ERC721InvalidReceiver", at[name]]);
        await emits(as(cast.owner).transferFrom(...args), ["Transfer", ...args]);
      });
    }
  });
}
