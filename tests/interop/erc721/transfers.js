// What the three transfer functions have in common.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ZeroAddress, dataSlice, getAddress, keccak256, toBeHex } from "ethers";
import { balances, emits, refuses } from "./checks.js";
import { NEVER_MINTED, approvedCard, as, at, burned, cards, cast, freshCard } from "./scene.js";
import { SAFE, SAFE_WITH_DATA } from "./standard.js";

export function describeTransfers() {
  for (const [title, method, ...data] of [
    ["transferFrom", "transferFrom"],
    ["safeTransferFrom", SAFE],
    ["safeTransferFrom with data", SAFE_WITH_DATA, "0xc0ffee"],
  ]) {
    /** @type {(from: string, to: string, id: bigint) => [string, ...unknown[]]} */
    const transfer = (from, to, id) => [method, from, to, id, ...data];

    describe(title, () => {
      for (const role of /** @type {const} */ (["owner", "approved", "operator"])) {
        const sender = role === "approved" ? "approved address" : role;
        test(`the ${sender} moves a card to an account with no code, which clears its approval`, async () => {
          const id = await approvedCard();
          const [had, held] = await balances(at.owner, at.recipient);
          const log = ["Transfer", at.owner, at.recipient, id];
          await emits(as(cast[role])[method](at.owner, at.recipient, id, ...data), log);
          assert.equal(await cards.ownerOf(id), at.recipient);
          assert.equal(await cards.getApproved(id), ZeroAddress);
          assert.deepEqual(await balances(at.owner, at.recipient), [had - 1n, held + 1n]);
          assert.equal(await cards.isApprovedForAll(at.owner, at.operator), true);
          const back = transfer(at.recipient, at.owner, id);
          await refuses(cast[role], back, ["ERC721InsufficientApproval", at[role], id]);
        });
      }

      test("moves a card to an address that the chain has never seen", async () => {
        const id = await freshCard();
        const to = getAddress(dataSlice(keccak256(toBeHex(id)), 12));
        await emits(as(cast.owner)[method](at.owner, to, id, ...data), ["Transfer", at.owner, to, id]);
        assert.deepEqual([await cards.ownerOf(id), await cards.balanceOf(to)], [to, 1n]);
      });

      test("to oneself, it keeps the balance and clears the approval", async () => {
        const id = await approvedCard();
        const had = await cards.balanceOf(at.owner);
        await emits(as(cast.owner)[method](at.owner, at.owner, id, ...data), [
          "Transfer",
          at.owner,
          at.owner,
          id,
        ]);
        assert.deepEqual(
          [await cards.ownerOf(id), await cards.balanceOf(at.owner), await cards.getApproved(id)],
          [at.owner, had, ZeroAddress],
        );
      });

      test("throws for a stranger", async () => {
        const id = await approvedCard();
        const theft = transfer(at.owner, at.stranger, id);
        await refuses(cast.stranger, theft, ["ERC721InsufficientApproval", at.stranger, id]);
      });

      test("throws if `from` is not the owner", async () => {
        const id = await approvedCard();
        for (const [sender, from] of /** @type {const} */ ([
          [cast.owner, at.stranger],
          [cast.owner, ZeroAddress],
          [cast.approved, at.approved],
        ])) {
          await refuses(sender, transfer(from, at.recipient, id), [
            "ERC721IncorrectOwner",
            from,
            id,
            at.owner,
          ]);
        }
      });

      test("throws if `to` is the zero address or the game", async () => {
        const id = await approvedCard();
        for (const to of [ZeroAddress, at.game]) {
          await refuses(cast.owner, transfer(at.owner, to, id), ["ERC721InvalidReceiver", to]);
        }
      });

      test("throws for a card that does not exist", async () => {
        for (const id of [NEVER_MINTED, burned[0], 2n ** 32n + (await freshCard())]) {
          await refuses(cast.owner, transfer(at.owner, at.recipient, id), ["ERC721NonexistentToken", id]);
        }
      });
    });
  }
}
