// A receiver that calls the game from inside its hook. Its calls must act as if they were sent next.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { AbiCoder, ZeroAddress, getBytes } from "ethers";
import { balances, emits, refuses } from "./checks.js";
import {
  TOKEN,
  approvedCard,
  as,
  at,
  cards,
  cast,
  dev,
  freshCard,
  fusiblePair,
  inkAbi,
  inkInput,
  quote,
  status,
} from "./scene.js";
import { SAFE, SAFE_WITH_DATA, STANDARD } from "./standard.js";

/** @import { Log } from "../ethereum.js" */

export function describeReentry() {
  describe("a receiver that re-enters", () => {
    /** @typedef {[input: string, value: bigint]} Call */

    /** @type {(name: string, ...args: unknown[]) => Call} */
    const standardCall = (name, ...args) => [STANDARD.encodeFunctionData(name, args), 0n];
    /** @type {Call} */
    const sponsorCall = [inkInput("sponsor", []), TOKEN];
    /** @type {() => Promise<Call>} */
    const mintCall = async () => [
      inkInput("mint", ["Elemental", 2]),
      await quote({ Mint: { set: "Elemental", count: 2 } }),
    ];

    /** @param {Call[]} calls */
    const script = (calls, accept = true) =>
      AbiCoder.defaultAbiCoder().encode(["(bytes,uint256)[]", "bool"], [calls, accept]);

    /**
     * Sends a card to the receiver, which makes `calls`. Checks the standard's logs and the block's link.
     * @param {bigint} id
     * @param {Call[]} calls
     * @param {unknown[][]} innerLogs
     */
    async function reenter(id, calls, ...innerLogs) {
      const earlier = await status();
      const { block, logs } = await emits(
        as(cast.owner)[SAFE_WITH_DATA](at.owner, at.Reenters, id, script(calls)),
        ["Transfer", at.owner, at.Reenters, id],
        ...innerLogs,
      );
      const events = logs.filter(({ address }) => address === at.game).flatMap(gameEvent);
      assert.deepEqual(
        events.flatMap((event, index) =>
          event.isLinked ? [[index, event.asLinked.previous.toNumber()]] : [],
        ),
        [[0, earlier.latestLink]],
      );
      return { earlier, block, events: events.map((event) => event.type ?? "Transfer") };
    }

    /**
     * A log's `Game` event or PSP34 transfer, if it is one.
     * @param {Log} log
     * @returns {any[]}
     */
    function gameEvent({ topics, data }) {
      const event = inkAbi.events.find(({ signatureTopic }) => signatureTopic === topics[0]);
      const name = event?.identifier.split("::").pop();
      if (name === "Transfer") return [{}];
      return event && name === "Game" ? event.fromU8a(getBytes(data)).args : [];
    }

    test("sends the card back", async () => {
      const id = await approvedCard();
      const held = await balances(at.owner, at.Reenters);
      const back = [at.Reenters, at.owner, id];
      const { earlier, block } = await reenter(
        id,
        [standardCall("transferFrom", ...back)],
        ["Transfer", ...back],
      );
      assert.deepEqual([await cards.ownerOf(id), await cards.getApproved(id)], [at.owner, ZeroAddress]);
      assert.deepEqual(await balances(at.owner, at.Reenters), held);
      assert.deepEqual(await status(), { ...earlier, latestLink: block });
    });

    test("approves someone, and the approval stays", async () => {
      const id = await freshCard();
      await reenter(
        id,
        [standardCall("approve", at.recipient, id)],
        ["Approval", at.Reenters, at.recipient, id],
      );
      assert.deepEqual([await cards.ownerOf(id), await cards.getApproved(id)], [at.Reenters, at.recipient]);
    });

    test("sponsors the pot, and forwards the card to another receiver", async () => {
      const id = await freshCard();
      const [had, held, kept] = await balances(at.owner, at.Reenters, at.Accepts);
      const onward = [at.Reenters, at.Accepts, id];
      const calls = [sponsorCall, standardCall(SAFE, ...onward)];
      const { earlier, block, events } = await reenter(id, calls, ["Transfer", ...onward]);
      assert.deepEqual(events, ["Linked", "Transfer", "Sponsored", "PotChanged", "Transfer"]);
      assert.equal(await cards.ownerOf(id), at.Accepts);
      assert.deepEqual(await balances(at.owner, at.Reenters, at.Accepts), [had - 1n, held, kept + 1n]);
      const now = await status();
      assert.equal(BigInt(now.pot), BigInt(earlier.pot) + TOKEN);
      assert.deepEqual(now, { ...earlier, latestLink: block, pot: now.pot });
    });

    test("forwards the card and mints, and the request is kept and settled", async () => {
      const id = await freshCard();
      const [had, held, kept] = await balances(at.owner, at.Reenters, at.recipient);
      const onward = [at.Reenters, at.recipient, id];
      const calls = [standardCall("transferFrom", ...onward), await mintCall()];
      const { earlier, events } = await reenter(id, calls, ["Transfer", ...onward]);
      assert.deepEqual(events.slice(0, 3), ["Linked", "Transfer", "Transfer"]);
      assert.ok(events.includes("Requested"));
      assert.equal((await status()).requests, earlier.requests + 1);

      const minted = (await dev.settled(earlier.requests + 1)).cards;
      assert.deepEqual(minted, [earlier.cards + 1, earlier.cards + 2]);
      for (const card of minted) assert.equal(await cards.ownerOf(card), at.Reenters);
      assert.equal(await cards.ownerOf(id), at.recipient);
      assert.deepEqual(await balances(at.owner, at.Reenters, at.recipient), [had - 1n, held + 2n, kept + 1n]);
    });

    test("burns the card in a fusion, and it stays burned", async () => {
      const pair = await fusiblePair();
      await as(cast.owner).transferFrom(at.owner, at.Reenters, pair[0]);
      const held = await cards.balanceOf(at.Reenters);
      const burns = pair.map((id) => ["Transfer", at.Reenters, ZeroAddress, id]);
      const { earlier } = await reenter(
        pair[1],
        [[inkInput("fuse", [pair]), await quote("Craft")]],
        ...burns,
      );
      const now = await status();
      assert.deepEqual([now.burned, now.requests], [earlier.burned + 2, earlier.requests + 1]);
      await refuses(cast.stranger, ["ownerOf", pair[1]], ["ERC721NonexistentToken", pair[1]]);
      await dev.settled(now.requests);
      assert.equal(await cards.balanceOf(at.Reenters), held);
    });

    test("and then refuses, which leaves nothing behind", async () => {
      const id = await approvedCard();
      const calls = [
        sponsorCall,
        await mintCall(),
        standardCall("transferFrom", at.Reenters, at.recipient, id),
      ];
      const args = [at.owner, at.Reenters, id];
      // The same calls succeed when it accepts, so the refusal comes after them.
      await as(cast.owner)[SAFE_WITH_DATA].staticCall(...args, script(calls));
      await refuses(
        cast.owner,
        [SAFE_WITH_DATA, ...args, script(calls, false)],
        ["ERC721InvalidReceiver", at.Reenters],
      );
      assert.deepEqual([await cards.ownerOf(id), await cards.getApproved(id)], [at.owner, at.approved]);
    });
  });
}
