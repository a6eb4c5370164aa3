// A draw on a Hub's runtime: settled in crowded blocks. Freeing storage there costs what was quoted.

import { compactFromU8a, hexToU8a } from "@polkadot/util";
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { deployGame, hostGame, newUser } from "../support/hub-game.js";
import { TIME_LIMIT, startHub, storageKey } from "../support/hub-runtime.js";
import { startNodeProxy } from "../support/node-proxy.js";
import { run } from "../support/programs.js";
import { parseAmount } from "../support/wasm.js";

/** @import { User } from "../support/hub-game.js" */

const DAY = 24 * 60 * 60;

test(
  "a draw is settled in crowded blocks, and freeing storage costs what was quoted",
  TIME_LIMIT,
  async (t) => {
    const [hub, operator, ann, ben] = await Promise.all([startHub(t), newUser(t), newUser(t), newUser(t)]);
    const proxy = await startNodeProxy(t, hub.node);
    await hub.fund([operator.ss58, ann.ss58, ben.ss58], 1000);
    const deployment = await deployGame(hub, operator, ["--node", proxy.url]);
    for (const player of [ann, ben]) await player.run("join", join(operator.dir, "deployment.json"));
    await ann.run("tournament sponsor 10");

    // After such a jump the runtime's scheduler takes most of each block, until it has caught up.
    const jump = (/** @type {number} */ seconds) =>
      hub.rpc("test_advanceClock", seconds, true).then(hub.finality);
    await jump(30 * DAY);
    await ann.run("mint gabimon --count 2 --no-wait");
    await ann.run("tournament draw --no-wait --yes");
    await jump(90);
    assert.ok((await proofUsed(hub)) > 7_000_000, "the blocks are crowded");
    const sentBefore = await hub.rpc("system_accountNextIndex", operator.ss58);
    const { site, host, indexed } = await hostGame(operator, deployment);
    await indexed("/v1/requests/2", ({ status }) => status === "settled");
    assert.equal((await hub.rpc("system_accountNextIndex", operator.ss58)) - sentBefore, 2, host.log());

    /**
     * @param {User} player
     * @param {string} command
     */
    async function refundOf(player, command) {
      const balance = async () =>
        BigInt((await (await fetch(`${site}/play/accounts/${player.ss58}`)).json()).balance);
      const before = await balance();
      const words = [...command.split(" "), "--yes", "--allow-custom-beacon", "--dir", player.dir];
      const { stderr } = await run(process.env.CHIMERA_BIN ?? "chimera", words);
      const amount = (/** @type {RegExp} */ pattern) =>
        BigInt(parseAmount(pattern.exec(stderr)?.[1] ?? "0", "WND", 12));
      const refund = amount(/returns a deposit of (\S+)/) + amount(/adds at least (\S+)/);
      const [most, paid] = [amount(/a fee of at most (\S+)/) - refund, before - (await balance())];
      t.diagnostic(`quoted ${most}, paid ${paid}`);
      assert.ok(paid <= most, stderr);
      return refund;
    }
    // Ann has paid deposits to the contract, and Ben has not.
    await ann.run(`transfer 2 ${ben.ss58} --yes`);
    await ann.run(`approve ${ben.ss58} 1 --yes`);
    await ann.run(`approve ${operator.ss58} --all --yes`);
    const [anns, bens] = await Promise.all([
      refundOf(ann, `approve ${operator.ss58} --all --revoke`),
      refundOf(ben, `transfer 1 ${ben.ss58}`),
    ]);
    assert.deepEqual([anns > 0n, bens], [true, 0n]);

    const apis = proxy.calls
      .map(({ params }) => `${params?.[0]}`)
      .filter((name) => name.startsWith("ReviveApi_"));
    const versioned = ["balance", "call", "instantiate"].map((name) => `ReviveApi_${name}_versioned`);
    assert.deepEqual([...new Set(apis)].sort(), versioned);
  },
);

/**
 * The bytes of proof that the best block has used, over its three classes of work.
 * @param {import("../support/hub-runtime.js").Hub} hub
 */
async function proofUsed(hub) {
  let bytes = hexToU8a(await hub.rpc("state_getStorage", storageKey("System", "BlockWeight")));
  let proof = 0;
  for (let field = 0; field < 6; field++) {
    const [length, value] = compactFromU8a(bytes);
    if (field % 2 === 1) proof += value.toNumber();
    bytes = bytes.subarray(length);
  }
  return proof;
}
