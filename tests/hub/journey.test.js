// A whole game on a public Hub's real runtime, while the first of everyone's two nodes freezes.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { until } from "../support/dev.js";
import { deployGame, hostGame, newUser } from "../support/hub-game.js";
import { TIME_LIMIT, startHub } from "../support/hub-runtime.js";
import { startNodeProxy } from "../support/node-proxy.js";
import { connectRpc } from "../support/rpc.js";

/** @import { User } from "../support/hub-game.js" */
/** @typedef {Awaited<ReturnType<User["start"]>>} Command */

const TOKEN = 10n ** 18n;
const KEY = "providers-secret-key";
/** More than any fight has steps. */
const MANY_CHOICES = 500;

test("a game is deployed, hosted and played through a node's freeze", TIME_LIMIT, async (t) => {
  const [hub, operator, ann, ben] = await Promise.all([startHub(t), newUser(t), newUser(t), newUser(t)]);
  const players = [ann, ben];
  const [first, second] = [await startNodeProxy(t, hub.node), await startNodeProxy(t, hub.node)];
  await hub.fund([operator.ss58, ann.ss58, ben.ss58], 1000);
  const nodes = [first, second].flatMap(({ url }) => ["--node", `${url}/${KEY}`, "--public-node", url]);
  const deployment = await deployGame(hub, operator, nodes);
  const { site, host, indexed } = await hostGame(operator, deployment);

  /**
   * Notes in the report when a part of the journey was done.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>} work
   */
  async function step(name, work) {
    const result = await work();
    t.diagnostic(`${Math.round(process.uptime())} s: ${name}`);
    return result;
  }

  const [anns, bens] = await step("both players joined and minted", () =>
    Promise.all(
      players.map(async (player) => {
        assert.deepEqual(await player.run(`join ${site}`), [deployment]);
        const [natomon, gabimon] = await Promise.all([
          player.run("mint natomon --count 8"),
          player.run("mint gabimon --count 2"),
        ]);
        assert.deepEqual(
          [...natomon, ...gabimon].map(({ owner }) => owner),
          Array(10).fill(player.address),
        );
        return { duellist: gabimon[0].id, spare: gabimon[1].id };
      }),
    ),
  );

  await step("a duel and a match were staked", () =>
    Promise.all([
      ann.run(`duel open gabimon ${anns.duellist} --stake 1`).then(async () => {
        await ben.run(`duel accept 1 ${bens.duellist}`);
      }),
      // No match can have a shorter window, and so less time in which to leave a frozen node.
      ann.run("match open auto --stake 5 --window 2m").then(() => ben.run("match accept 1 auto")),
    ]),
  );

  // Ben starts on the chain alone, so each of his moves is a hurry that Ann must see and answer.
  const [annPlays, benHurries] = await Promise.all([
    ann.start("match play 1"),
    ben.start("match play 1 --no-relay"),
  ]);
  await step("the match began", () =>
    Promise.all([prints(annPlays, "choose"), prints(benHurries, "choose")]),
  );
  assert.ok(first.calls.length > second.calls.length, "the node that freezes is the one in use");
  const frozenAt = await first.freeze();

  async function playMatch() {
    takeFirstOptions(annPlays);
    const stepsTold = (/** @type {Command} */ command) =>
      command.printed().filter(({ type }) => type === "steps");
    const [annsBefore, bensBefore] = [annPlays, benHurries].map((command) => stepsTold(command).length);
    benHurries.type("1");
    await until(
      () => stepsTold(annPlays).length > annsBefore && stepsTold(benHurries).length > bensBefore,
      "a step to be played on the chain",
    );
    await benHurries.stop();
    const benPlays = await ben.start("match play 1");
    takeFirstOptions(benPlays);
    const results = [];
    for (const command of [annPlays, benPlays]) {
      assert.equal(await command.finished, 0, command.log());
      results.push(command.printed().at(-1));
    }
    assert.deepEqual(
      results.map(({ status, winner }) => [status, winner]),
      Array(2).fill(["settled", results[0].winner]),
    );
    return results[0];
  }

  async function trade() {
    await ann.run(`sell ${anns.spare} 3`);
    await ben.run(`buy ${anns.spare} --max-price 3`);
    assert.equal((await ann.run(`cards ${anns.spare}`))[0].owner, ben.address);
  }

  const [match, [duel]] = await Promise.all([
    step("the match was settled", playMatch),
    step("the duel was fought", () => ann.run("duel reveal 1")),
    step("a card was sold", trade),
  ]);
  assert.equal(duel.status, "fought");

  await step("the API told of it all", async () => {
    const indexedMatch = await indexed("/v1/matches/1", ({ status }) => status === "settled");
    assert.equal(indexedMatch.winner, match.winner);
    const bond = BigInt((await indexed("/v1/deployment", Boolean)).settings.bond);
    const winnings = match.winner === null ? [5n, 5n] : match.winner === 0 ? [10n, 0n] : [0n, 10n];
    for (const side of [0, 1]) assert.ok(BigInt(indexedMatch.payouts[side]) >= winnings[side] * TOKEN + bond);

    const indexedDuel = await indexed("/v1/duels/1", ({ status }) => status === "fought");
    assert.deepEqual([indexedDuel.winner, indexedDuel.replay.turns], [duel.winner, duel.turns]);
    await indexed(`/v1/cards/${anns.spare}`, ({ owner }) => owner === ben.address);
    const [sales, owned] = await Promise.all([ann.run("sales"), ben.run("cards")]);
    assert.deepEqual(
      sales.map(({ price }) => price),
      [`${3n * TOKEN}`],
    );
    const listed = await indexed(`/v1/cards?owner=${ben.address}`, Boolean);
    const ids = (/** @type {{id: number}[]} */ cards) => new Set(cards.map(({ id }) => id));
    assert.deepEqual([owned.length, ids(owned)], [11, ids(listed.items)]);
  });

  await step("the index was verified", async () => {
    const [[report], parts] = await Promise.all([operator.run("verify"), operator.run("status")]);
    assert.deepEqual([report.ok, report.differences], [true, []]);
    assert.deepEqual(
      parts.map(({ part, ok }) => `${part} ${ok}`),
      ["site", "node", "index", "keeper"].map((part) => `${part} true`),
    );
  });

  await step("the operator's key was used, and told to nobody", async () => {
    const served = await (await fetch(`${site}/v1/deployment`)).text();
    assert.deepEqual(JSON.parse(served).nodes, [first.url, second.url]);
    assert.ok(first.calls.some(({ path }) => path === `/${KEY}`));
    for (const shown of [served, JSON.stringify(deployment), host.log()]) assert.ok(!shown.includes(KEY));
    assert.deepEqual(await filesWithKey(operator.dir), ["deployment.private.json"]);
    for (const { dir } of players) assert.deepEqual(await filesWithKey(dir), []);
  });

  const stillAnswering = await connectRpc(first.url);
  assert.equal(Number((await stillAnswering("chain_getHeader")).number), frozenAt);
});

/**
 * Waits until a `match play` has printed a line of this type.
 * @param {Command} command
 * @param {string} type
 */
async function prints(command, type) {
  await until(() => command.printed().some((line) => line.type === type), `"${type}"`).catch((cause) => {
    throw new Error(command.log(), { cause });
  });
}

/** @param {Command} command A `match play`, which reads one line for each choice. */
function takeFirstOptions(command) {
  command.type(Array(MANY_CHOICES).fill("1").join("\n"));
}

/** @param {string} dir */
async function filesWithKey(dir) {
  const found = [];
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    if (entry.isFile() && (await readFile(join(entry.parentPath, entry.name))).includes(KEY)) {
      found.push(entry.name);
    }
  }
  return found;
}
