// Changes that the game's own messages and PSP34 make, as ERC-721 tells of them.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ZeroAddress, getAddress } from "ethers";
import { chimera } from "../../support/programs.js";
import { logsOf } from "./checks.js";
import {
  TOKEN,
  alice,
  as,
  at,
  cards,
  cast,
  dev,
  freshCard,
  fusiblePair,
  ink,
  inkInput,
  pay,
  quote,
  status,
} from "./scene.js";

export function describeOtherFaces() {
  describe("one log for each change, whichever face made it", () => {
    const psp34 = async (/** @type {string} */ name, /** @type {unknown[]} */ ...args) =>
      (await ink.read(alice, `PSP34::${name}`, ...args)).toJSON();
    const alicesCard = async () => BigInt((await dev.mint("alice", "elemental"))[0]);

    test("a mint is a Transfer from the zero address", async () => {
      const first = BigInt((await status()).cards + 1);
      assert.deepEqual(await logsOf(() => dev.mint("alice", "natomon", 2)), [
        ["Transfer", ZeroAddress, at.alice, first],
        ["Transfer", ZeroAddress, at.alice, first + 1n],
      ]);
      assert.equal(await cards.ownerOf(first), at.alice);
    });

    test("a fusion's burns are Transfers to the zero address", async () => {
      const pair = await fusiblePair();
      const [had, price] = [await cards.balanceOf(at.owner), await quote("Craft")];
      const made = BigInt((await status()).cards + 1);
      assert.deepEqual(await logsOf(() => pay(cast.owner, "fuse", [pair], price)), [
        ["Transfer", at.owner, ZeroAddress, pair[0]],
        ["Transfer", at.owner, ZeroAddress, pair[1]],
        ["Transfer", ZeroAddress, at.owner, made],
      ]);
      assert.equal(await cards.balanceOf(at.owner), had - 1n);
    });

    test("a sale is a Transfer, and clears the approval", async () => {
      const id = await alicesCard();
      await ink.send(alice, "PSP34::approve", [at.approved, { U32: id }, true]);
      const terms = { id: Number(id), price: `${TOKEN}` };
      const logs = await logsOf(async () => {
        await dev.send("alice", { type: "offer", ...terms });
        await dev.send("bob", { type: "buy", ...terms, wear: 0 });
      });
      assert.deepEqual(logs, [["Transfer", at.alice, at.bob, id]]);
      assert.deepEqual([await cards.ownerOf(id), await cards.getApproved(id)], [at.bob, ZeroAddress]);
    });

    test("an item's wear and a monster's new level are each a MetadataUpdate", async () => {
      /** @type {(fits: (card: any) => unknown) => Promise<number>} */
      const obtain = async (fits) => {
        const { items } = await dev.call(`/v1/cards?owner=${at.alice}&set=natomon&limit=200`);
        return items.find(fits)?.id ?? dev.mint("alice", "natomon", 20).then(() => obtain(fits));
      };
      const monster = await obtain((card) => card.slots > 0);
      const item = await obtain((card) => card.boosts && card.durability_left);
      const opening = { type: "open_duel", set: "natomon", stake: "0", lifetime: 600 };
      const worn = await logsOf(() => dev.send("alice", { ...opening, deck: `${monster}+${item}` }));
      assert.deepEqual(worn, [["MetadataUpdate", BigInt(item)]]);

      for (let hasWon = false; !hasWon;) {
        const [{ deck }] = await chimera(dev.dir, "deck", "suggest", "natomon", "--as", "alice");
        let request = 0;
        const logs = await logsOf(async () => {
          ({ request } = await dev.send("alice", { type: "challenge", deck }));
          await dev.settled(request);
        });
        const { winner, lineup } = await dev.call(`/v1/challenges/${request}`);
        hasWon = winner === 0;
        const updated = lineup.map((/** @type {any} */ { card }) =>
          logs.some(([name, id]) => name === "MetadataUpdate" && id === BigInt(card.id)),
        );
        assert.equal(updated.includes(true), hasWon);
      }
    });

    test("transferFrom ends the card's offer", async () => {
      const id = await freshCard();
      const price = async () => (await ink.read(alice, "cards", id, 1))[0].unwrap().price.toString();
      await cast.owner.sendTransaction({ to: at.game, data: inkInput("offer", [id, TOKEN]) });
      assert.equal(await price(), `${TOKEN}`);
      await as(cast.operator).transferFrom(at.owner, at.recipient, id);
      assert.equal(await price(), "");
    });

    test("PSP34's transfer is a Transfer", async () => {
      const id = await alicesCard();
      const logs = await logsOf(() => ink.send(alice, "PSP34::transfer", [at.recipient, { U32: id }, []]));
      assert.deepEqual(logs, [["Transfer", at.alice, at.recipient, id]]);
      assert.equal(await cards.ownerOf(id), at.recipient);
    });

    test("PSP34's approval of one card is an Approval, and its end one of the zero address", async () => {
      const id = await alicesCard();
      const approve = (/** @type {string} */ address, /** @type {boolean} */ approved) =>
        logsOf(() => ink.send(alice, "PSP34::approve", [address, { U32: id }, approved]));
      assert.deepEqual(await approve(at.approved, true), [["Approval", at.alice, at.approved, id]]);

      // Withdrawing what someone never had changes nothing, so a log could at most reaffirm.
      for (const log of await approve(at.stranger, false)) {
        assert.deepEqual(log, ["Approval", at.alice, at.approved, id]);
      }
      assert.equal(await cards.getApproved(id), at.approved);

      assert.deepEqual(await approve(at.approved, false), [["Approval", at.alice, ZeroAddress, id]]);
      assert.equal(await cards.getApproved(id), ZeroAddress);
    });

    test("PSP34's approval of all cards is an ApprovalForAll", async () => {
      for (const enabled of [true, false]) {
        const logs = await logsOf(() => ink.send(alice, "PSP34::approve", [at.operator, null, enabled]));
        assert.deepEqual(logs, [["ApprovalForAll", at.alice, at.operator, enabled]]);
        assert.equal(await cards.isApprovedForAll(at.alice, at.operator), enabled);
      }
    });

    test("PSP34's reads and transfer honour what ERC-721 did", async () => {
      const id = await freshCard();
      assert.equal(await psp34("allowance", at.owner, at.operator, null), true);
      assert.equal(await psp34("allowance", at.owner, at.alice, { U32: id }), false);
      await as(cast.owner).approve(at.alice, id);
      assert.equal(await psp34("allowance", at.owner, at.alice, { U32: id }), true);
      const logs = await logsOf(() => ink.send(alice, "PSP34::transfer", [at.recipient, { U32: id }, []]));
      assert.deepEqual(logs, [["Transfer", at.owner, at.recipient, id]]);

      await as(cast.recipient).transferFrom(at.recipient, at.bob, id);
      assert.equal(getAddress(await psp34("owner_of", { U32: id })), at.bob);
      for (const address of [at.owner, at.recipient, at.bob]) {
        assert.equal(BigInt(await psp34("balance_of", address)), await cards.balanceOf(address));
      }
    });
  });
}
