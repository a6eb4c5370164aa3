// The logs, the contract and the index must tell one story of all that the other suites did.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { before, describe, test } from "node:test";
import { promisify } from "node:util";
import { ZeroAddress, getAddress } from "ethers";
import { balances, parse } from "./checks.js";
import { cards, chain, dev, status } from "./scene.js";

export function describeAgreement() {
  describe("after all of that", () => {
    /** @type {any[][]} */
    let logs;
    /** @type {Map<bigint, {owner: string, approved: string}>} What the standard's logs alone tell. */
    const replayed = new Map();

    before(async () => {
      logs = parse(await chain.logsAfter(0));
      for (const [name, from, to, id] of logs) {
        if (name !== "Transfer" && name !== "Approval") continue;
        assert.equal(from, replayed.get(id)?.owner ?? ZeroAddress, `${name} of card ${id}`);
        const moved = name === "Transfer";
        replayed.set(id, moved ? { owner: to, approved: ZeroAddress } : { owner: from, approved: to });
      }
    });

    test("the logs alone give every card's owner and approved address, and every balance", async () => {
      assert.equal(replayed.size, (await status()).cards);
      const counts = new Map();
      for (const [id, card] of replayed) {
        if (card.owner === ZeroAddress) continue;
        assert.deepEqual({ owner: await cards.ownerOf(id), approved: await cards.getApproved(id) }, card);
        counts.set(card.owner, (counts.get(card.owner) ?? 0n) + 1n);
      }
      assert.deepEqual(await balances(...counts.keys()), [...counts.values()]);
    });

    test("and every operator", async () => {
      const changes = logs.filter(([name]) => name === "ApprovalForAll");
      const latest = new Map(changes.map(([, ...fields]) => [`${fields[0]} ${fields[1]}`, fields]));
      assert.notEqual(latest.size, 0);
      for (const [owner, operator, enabled] of latest.values()) {
        assert.equal(await cards.isApprovedForAll(owner, operator), enabled);
      }
    });

    test("the API has the same owners and approved addresses", async () => {
      // The index is in order, so it has everything once it has this mint.
      await dev.mint("alice", "elemental");
      assert.notEqual(replayed.size, 0);
      for (const [id, card] of replayed) {
        const { owner, approved, burned } = await dev.call(`/v1/cards/${id}`);
        const indexed = {
          owner: burned ? ZeroAddress : getAddress(owner),
          approved: getAddress(approved ?? ZeroAddress),
        };
        assert.deepEqual({ id, ...indexed }, { id, ...card });
      }
    });

    test("`chimera verify` finds nothing wrong", async () => {
      const { stdout } = await promisify(execFile)(dev.binary, ["verify", "--dir", dev.dir, "--json"]).catch(
        (failed) => failed,
      );
      assert.equal(JSON.parse(stdout.trim().split("\n").at(-1)).ok, true, stdout);
    });
  });
}
