// The live feed, on a chain whose blocks the test makes, drops and finalizes.

import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { WebSocket } from "ws";
import { LATE_FINALITY_MS, holdChain } from "../support/chain.js";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";

/**
 * @import { TestContext } from "node:test"
 * @import { Schemas } from "../../site/src/server/types.js"
 */

const seeded = await startSeeded();
const [fighter] = await seeded.mint("alice", "gabimon");
const dev = await seeded.thaw({ keeper: false });
after(dev.stop);
const { alice, bob } = dev.accounts;
const OPENING = { type: "open_duel", set: "gabimon", deck: `${fighter}`, stake: "0", lifetime: 600 };

/** @param {TestContext} t */
async function listen(t) {
  const socket = new WebSocket(new URL("/play/feed", dev.site));
  t.after(() => socket.terminate());
  /** @type {Schemas["News"][]} */
  const heard = [];
  socket.on("message", (text) => heard.push(JSON.parse(`${text}`)));
  /** @param {(news: Schemas["News"]) => unknown} holds Of the latest message. */
  const reaches = (holds) => until(() => heard.slice(-1).find(holds), `news that passes ${holds}`);
  await reaches(() => true);
  return { socket, heard, reaches, blocks: () => heard.flatMap(({ blocks }) => blocks) };
}

/** @param {object} action */
async function submit(action) {
  const { transaction } = await dev.call("/play/dev/sign", { account: "alice", action });
  assert.equal((await dev.call("/play/follow", { transaction })).stage, "sent");
}

test("every event is told once and in order, however soon the index has it", async (t) => {
  const { blocks, reaches, heard } = await listen(t);
  const names = ["One", "Two", "Three", "Four"];
  let last = 0;
  for (const name of names) last = (await dev.send("bob", { type: "set_name", name })).block;
  const { index, unindexed } = await reaches(({ index }) => index.block >= last);
  const events = blocks().flatMap((block) => block.events.filter(({ type }) => type === "named"));
  assert.deepEqual(
    events,
    names.map((name) => ({ type: "named", account: bob.address, name })),
  );
  assert.deepEqual([index.last_event_block, index.behind, unindexed], [last, false, []]);
  assert.equal(heard.at(-1)?.gaps, heard[0].gaps);
});

test("an offer is told at its block, to a latecomer too, and is taken back if that block is dropped", async (t) => {
  await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);
  t.after(() => dev.rpc("dev_setPace", 0, 0));
  const chain = await holdChain(t, dev);
  const early = await listen(t);
  const parent = await dev.rpc("chain_getBlockHash");
  const rival = (await dev.rpc("engine_createBlock", true, false, parent)).hash;
  await submit(OPENING);
  const { hash } = await dev.rpc("engine_createBlock", true, false, parent);
  await dev.rpc("engine_createBlock", true, false, hash);
  await early.reaches(({ unindexed }) => unindexed.includes(hash));

  const late = await listen(t);
  const [{ events, contests }] = late.heard[0].blocks;
  assert.deepEqual(early.blocks().at(-1), late.heard[0].blocks[0]);
  assert.ok(events.some(({ type }) => type === "duel_opened"));
  assert.deepEqual(
    contests.map(({ kind, status, opener }) => [kind, status, opener]),
    [["duel", "open", alice.address]],
  );
  assert.ok(early.heard.some(({ paid }) => paid.includes(alice.address)));
  assert.deepEqual((await dev.call("/v1/duels")).items, []);

  await chain.finalize(rival);
  for (const { reaches } of [early, late]) await reaches(({ unindexed }) => unindexed.length === 0);
});

test("the time is the chain's own, when that is set ahead", async (t) => {
  const { reaches, heard } = await listen(t);
  await dev.rpc("dev_advanceClock", 7200);
  await dev.rpc("engine_createBlock", true, true, null);
  const { now, chain } = await reaches((news) => news.now > heard[0].now + 7199);
  assert.ok(chain && now - heard[0].now < 7200 + 120);
});

test("a listener that speaks is cut off, and a plain request is told what the route is", async (t) => {
  const { socket } = await listen(t);
  socket.send("hello");
  await once(socket, "close");
  assert.equal((await dev.call("/play/feed")).error.message, "This route is a WebSocket.");
});

test("cards are read at the best block, up to a limit", async () => {
  const { items } = await dev.call(`/play/cards?ids=999999,${fighter}`);
  assert.deepEqual([items.length, items[0].id, items[0].owner], [1, fighter, alice.address]);
  assert.match(items[0].image, /^data:image\/svg\+xml;base64,/);
  for (const query of ["", "ids=", "ids=1,x", "ids=1&owner=2", `ids=${[...Array(66).keys()].slice(1)}`])
    assert.match((await dev.call(`/play/cards?${query}`)).error.message, /1 to 64 cards/, query);
});
