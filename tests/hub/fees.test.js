// A game's fees last for good, and a Hub's fee multiplier does not.

import { bnToHex } from "@polkadot/util";
import assert from "node:assert/strict";
import { test } from "node:test";
import { newUser } from "../support/hub-game.js";
import { TIME_LIMIT, startHub, storageKey } from "../support/hub-runtime.js";
import { run } from "../support/programs.js";

const MULTIPLIER_KEY = storageKey("TransactionPayment", "NextFeeMultiplier");
const USUAL = 10n ** 18n;

test("a low fee multiplier leaves a new game's fees as they are at the usual one", TIME_LIMIT, async (t) => {
  const [hub, owner] = await Promise.all([startHub(t), newUser(t)]);
  await hub.fund([owner.ss58], 1000);

  /** @param {bigint} multiplier */
  async function feesAt(multiplier) {
    await hub.rpc("test_setStorage", MULTIPLIER_KEY, bnToHex(multiplier, { bitLength: 128, isLe: true }));
    await hub.finality();
    const words = ["deploy", "--node", hub.node, "--dry-run", "--yes", "--dir", owner.dir];
    const { stderr } = await run(process.env.CHIMERA_BIN ?? "chimera", words);
    const row = /^Settling +(\S+) \w+ a request, (\S+) \w+ a card, (\S+) \w+ a draw\nBond +(\S+)/m.exec(
      stderr,
    );
    assert.ok(row, stderr);
    const [base, card, draw, bond] = row.slice(1).map(Number);
    return { base, card, draw, bond };
  }

  const usual = await feesAt(USUAL);
  assert.deepEqual(await feesAt(USUAL / 10n), usual);
  const busy = await feesAt(3n * USUAL);
  t.diagnostic(JSON.stringify({ usual, busy }));
  for (const fee of /** @type {const} */ (["base", "card", "draw"])) assert.ok(busy[fee] > usual[fee], fee);
});
