// A card's approved address, and an owner's operators.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ZeroAddress } from "ethers";
import { emits, refuses } from "./checks.js";
import { approvedCard, as, at, cards, cast, chain, freshCard, missingIds } from "./scene.js";

export function describeApprovals() {
  describe("approve and getApproved", () => {
    test("a card starts with the zero address", async () => {
      assert.equal(await cards.getApproved(await freshCard()), ZeroAddress);
    });

    test("the owner sets, reaffirms, changes and clears the approved address", async () => {
      const id = await freshCard();
      for (const address of [at.approved, at.approved, at.recipient, ZeroAddress]) {
        await emits(as(cast.owner).approve(address, id), ["Approval", at.owner, address, id]);
        assert.equal(await cards.getApproved(id), address);
      }
    });

    test("an operator sets and clears it, and the log names the owner", async () => {
      const id = await freshCard();
      for (const address of [at.approved, ZeroAddress]) {
        await emits(as(cast.operator).approve(address, id), ["Approval", at.owner, address, id]);
        assert.equal(await cards.getApproved(id), address);
      }
    });

    test("the owner may approve one of their operators, and clear that too", async () => {
      const id = await freshCard();
      for (const address of [at.operator, ZeroAddress]) {
        await emits(as(cast.owner).approve(address, id), ["Approval", at.owner, address, id]);
        assert.equal(await cards.getApproved(id), address);
      }
    });

    for (const role of /** @type {const} */ (["stranger", "approved"])) {
      test(`approve throws for ${role === "stranger" ? "a stranger" : "the approved address"}`, async () => {
        const id = await approvedCard();
        for (const address of [at.recipient, ZeroAddress]) {
          await refuses(cast[role], ["approve", address, id], ["ERC721InvalidApprover", at[role]]);
        }
      });
    }

    test("an approval covers one card, and ends when it is replaced or cleared", async () => {
      const [id, other] = [await approvedCard(), await freshCard()];
      const cannotTake = (/** @type {bigint} */ card) =>
        refuses(
          cast.approved,
          ["transferFrom", at.owner, at.approved, card],
          ["ERC721InsufficientApproval", at.approved, card],
        );
      await cannotTake(other);
      for (const address of [at.recipient, ZeroAddress]) {
        await as(cast.owner).approve(at.approved, id);
        await as(cast.owner).approve(address, id);
        await cannotTake(id);
      }
    });

    test("both throw for a card that does not exist", async () => {
      for (const id of missingIds(await freshCard())) {
        await refuses(cast.owner, ["getApproved", id], ["ERC721NonexistentToken", id]);
        await refuses(cast.owner, ["approve", at.approved, id], ["ERC721NonexistentToken", id]);
      }
    });
  });

  describe("setApprovalForAll and isApprovedForAll", () => {
    test("an owner has several operators, and enables and disables each alone", async () => {
      const holder = await chain.account();
      const steps = /** @type {const} */ ([
        [at.operator, false, [false, false]],
        [at.operator, true, [true, false]],
        [at.approved, true, [true, true]],
        [at.approved, true, [true, true]],
        [at.operator, false, [false, true]],
        [at.approved, false, [false, false]],
      ]);
      for (const [operator, enabled, expected] of steps) {
        const log = ["ApprovalForAll", holder.address, operator, enabled];
        await emits(as(holder).setApprovalForAll(operator, enabled), log);
        const now = [at.operator, at.approved].map((each) => cards.isApprovedForAll(holder.address, each));
        assert.deepEqual(await Promise.all(now), expected);
      }
    });

    test("it goes one way, and an operator's operator gains nothing", async () => {
      const [id, deputy] = [await freshCard(), await chain.account()];
      await as(cast.operator).setApprovalForAll(deputy.address, true);
      assert.equal(await cards.isApprovedForAll(at.operator, at.owner), false);
      assert.equal(await cards.isApprovedForAll(at.owner, deputy.address), false);
      const error = /** @type {const} */ (["ERC721InsufficientApproval", deputy.address, id]);
      await refuses(deputy, ["transferFrom", at.owner, at.recipient, id], [...error]);
    });

    test("a disabled operator can neither transfer nor approve", async () => {
      const [id, former] = [await freshCard(), await chain.account()];
      for (const enabled of [true, false]) await as(cast.owner).setApprovalForAll(former.address, enabled);
      await refuses(
        former,
        ["transferFrom", at.owner, at.recipient, id],
        ["ERC721InsufficientApproval", former.address, id],
      );
      await refuses(former, ["approve", at.recipient, id], ["ERC721InvalidApprover", former.address]);
    });

    test("the zero address can't be an operator", async () => {
      await refuses(
        cast.owner,
        ["setApprovalForAll", ZeroAddress, true],
        ["ERC721InvalidOperator", ZeroAddress],
      );
      assert.equal(await cards.isApprovedForAll(at.owner, ZeroAddress), false);
    });
  });
}
