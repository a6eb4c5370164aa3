// /openapi.json against what a real server says. The client checks every request and answer, so a
// test only has to reach a state and read it. The tests share one game, in order.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { Keyring } from "@polkadot/keyring";
import { TypeRegistry } from "@polkadot/types";
import { cryptoWaitReady } from "@polkadot/util-crypto";
import { API_TYPES, apiTypes } from "../support/api-types.js";
import { holdChain } from "../support/chain.js";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";
import { seal } from "../support/wasm.js";
import { checkedClient } from "./schema-client.js";
import { deckText, gameOn } from "./schema-game.js";
import { exchange, matchesOn } from "./schema-matches.js";

/**
 * @import { SchemaObject } from "ajv"
 * @import { Card, Schemas, SetName } from "../../web/assets/lib/types.js"
 * @import { Deck } from "./schema-game.js"
 */

const TOKEN = `${10n ** 18n}`;
const HOUR = 3600;

const dev = await startSeeded();
after(dev.stop);
const api = await checkedClient(dev.site);
const game = gameOn(dev, api);
const { actionsSent, send, skip, settle, obtain } = game;
const { alice, bob, charlie } = dev.accounts;
/** @type {Record<string, SchemaObject>} */
const schemas = api.description.components.schemas;

/** @type {Record<string, [SetName, (card: Card) => boolean]>} */
const KINDS = {
  monster: ["natomon", (card) => "slots" in card && card.slots > 0],
  polymorph: ["natomon", (card) => "class" in card && card.class === "polymorph"],
  item: ["natomon", (card) => "boosts" in card && Boolean(card.durability_left)],
  elemental: ["elemental", () => true],
  gabimon: ["gabimon", () => true],
};

/**
 * @param {string} account
 * @param {string} kind
 */
function cardOf(account, kind) {
  const [set, fits] = KINDS[kind];
  return obtain(account, set, (cards) => cards.find(fits));
}

/**
 * Opens a duel as Alice.
 * @param {SetName} set
 * @param {Deck} deck
 * @param {{opponent?: string, tier_cap?: Schemas["Tier"]}} terms
 */
async function open(set, deck, terms = {}) {
  const { salt, sealed: commitment } = seal(dev, "alice", set, deckText(deck));
  const { duel } = await send("alice", {
    type: "open_duel",
    set,
    commitment,
    stake: TOKEN,
    lifetime: 600,
    ...terms,
  });
  assert.ok(duel !== null);
  return { duel, salt };
}

/**
 * Reads a duel wherever it is shown.
 * @param {number} id
 * @param {Schemas["DuelStatus"]} status
 */
async function readDuel(id, status) {
  assert.equal((await api.get("/v1/duels", { status })).items[0].id, id);
  for (const { address } of [alice, bob]) await api.get(`/v1/accounts/${address}`);
  return api.get(`/v1/duels/${id}`);
}

/** @param {SchemaObject} union */
const typesOf = (union) => union.oneOf.map((/** @type {SchemaObject} */ it) => it.properties.type.enum[0]);

test("the site's types are those of the served description", async () => {
  const current = (await readFile(API_TYPES, "utf8")) === (await apiTypes(api.description));
  assert.ok(current, "web/types/api.d.ts is out of date: run `cargo xtask types`");
});

test("operation ids are unique", () => {
  const ids = api.operations.map(({ operationId }) => operationId);
  assert.ok(ids.every(Boolean));
  assert.deepEqual(ids, [...new Set(ids)]);
});

test("no schema leaves a value or an object's fields unsaid", () => {
  /**
   * @param {SchemaObject | undefined} schema
   * @param {string} where
   */
  function visit(schema, where) {
    assert.ok(schema, `${where} has no schema`);
    const parts = schema.allOf ?? schema.oneOf ?? schema.anyOf ?? schema.prefixItems;
    assert.ok(schema.$ref || schema.type || parts?.length, `${where} may be anything`);
    for (const part of parts ?? []) visit(part, where);
    const types = [schema.type].flat();
    if (types.includes("array") && !parts) visit(schema.items, `${where}[]`);
    if (!types.includes("object")) return;
    const fields = Object.entries(schema.properties ?? {});
    for (const [name, field] of fields) visit(field, `${where}.${name}`);
    if (fields.length === 0) visit(schema.additionalProperties, `What ${where} holds`);
  }

  for (const [name, schema] of Object.entries(schemas)) visit(schema, name);
  for (const { route, parameters = [], requestBody, responses } of api.operations) {
    for (const { name, schema } of parameters) visit(schema, `${route} ${name}`);
    for (const { content = {} } of [requestBody ?? [], Object.values(responses)].flat()) {
      for (const { schema } of Object.values(content)) visit(schema, route);
    }
  }
});

test("every kind of card", async () => {
  for (const kind of Object.keys(KINDS)) {
    const { id } = await cardOf("alice", kind);
    const card = await api.get(`/v1/cards/${id}`);
    for (const part of ["history", "rarity", "metadata.json", "image.svg", "portrait.svg"]) {
      await api.get(`/v1/cards/${id}/${part}`);
    }
    if (card.set !== "natomon") continue;
    await api.get(`/play/genes/${card.height}`);
    await api.get(`/v1/art/natomon/${card.height}/image.svg`);
    await api.get(`/v1/art/natomon/${card.height}/portrait.svg`);
  }
  const { next } = await api.get("/v1/cards", { limit: 1 });
  assert.ok(next);
  await api.get("/v1/cards", { cursor: next });
  await api.get("/v1/cards.csv");
});

test("an answer that has been doctored is refused", async () => {
  const card = await cardOf("alice", "monster");
  assert.ok("stats" in card);
  const { stats } = card;
  const check = (/** @type {unknown} */ value) => api.check(schemas.Card, value, "The card");
  check(card);
  const changes = {
    "a missing field": { name: undefined },
    "a new field": { colour: "red" },
    "a field of another set": { tier: "rare" },
    "a field of another kind": { durability_left: 3 },
    "a new field in an object": { stats: { ...stats, luck: 1 } },
    "a new field in a list": {
      stats: { ...stats, attacks: stats.attacks.map((it) => ({ ...it, luck: 1 })) },
    },
    "a value outside an enum": { element: "tin" },
    "a number as text": { id: `${card.id}` },
    "an amount with a point": { prize: "1.5" },
  };
  for (const [what, change] of Object.entries(changes)) {
    assert.throws(() => check(JSON.parse(JSON.stringify({ ...card, ...change }))), /not as described/, what);
  }
  const [event] = (await api.get("/v1/activity", { type: ["minted"] })).items;
  assert.throws(() => api.check(schemas.Event, { ...event, duel: 1 }, "The event"), /not as described/);
});

test("fusing and evolving", async () => {
  /** @param {Card[]} cards The ids of the Commons, by primary element. */
  const commons = (cards) =>
    ["fire", "water", "earth", "air"].map((element) =>
      cards
        .filter((it) => it.set === "elemental" && it.tier === "common" && it.elements[0] === element)
        .map(({ id }) => id),
    );
  const alike = await obtain("bob", "elemental", (cards) => commons(cards).find((ids) => ids.length >= 3));
  await settle(await send("bob", { type: "evolve", cards: alike.slice(0, 3) }));
  const unlike = await obtain("bob", "elemental", (cards) => {
    const firsts = commons(cards).flatMap((ids) => ids.slice(0, 1));
    return firsts.length >= 2 ? firsts.slice(0, 2) : null;
  });
  const { cards } = await settle(await send("bob", { type: "fuse", cards: unlike }));
  assert.equal((await api.get(`/v1/cards/${cards[0].id}`)).made_from.length, 2);
  assert.equal((await api.get("/v1/cards", { burned: true })).items.length, 5);
});

test("a duel of each set, from its opening to its replay", async () => {
  for (const set of /** @type {const} */ (["natomon", "elemental", "gabimon"])) {
    const id = async (/** @type {[string, string]} */ ...which) => (await cardOf(...which)).id;
    const [own, other] =
      set === "natomon"
        ? [
            { fighter: await id("alice", "monster"), item: await id("alice", "item") },
            { fighter: await id("bob", "polymorph") },
          ]
        : [{ fighter: await id("alice", set) }, { fighter: await id("bob", set) }];

    const cap = set === "elemental" ? { tier_cap: /** @type {const} */ ("legendary") } : {};
    const { duel, salt } = await open(set, own, { opponent: bob.address, ...cap });
    await readDuel(duel, "open");
    await send("bob", { type: "accept_duel", duel, deck: deckText(other) });
    await readDuel(duel, "accepted");
    const verdict = await api.post("/play/deck", {
      set,
      deck: deckText(own),
      owner: alice.address,
      against: [duel],
      ...cap,
    });
    assert.equal(verdict.estimate?.rivals.length, 1);
    assert.equal(
      (await api.post("/play/deck", { set, deck: deckText(own), owner: bob.address })).legal,
      false,
    );

    const revealed = await send("alice", { type: "reveal_duel", duel, deck: deckText(own), salt });
    await readDuel(duel, "revealed");
    assert.ok((await settle(revealed)).duel);
    assert.ok((await readDuel(duel, "fought")).replay?.steps.length);
    assert.equal((await api.get("/v1/leaderboard", { by: "elo", set })).items.length, 2);
  }
});

test("a duel that expires, and one that is forfeited", async () => {
  const deck = { fighter: (await cardOf("alice", "gabimon")).id };
  const [ignored, abandoned] = [(await open("gabimon", deck)).duel, (await open("gabimon", deck)).duel];
  await send("bob", { type: "accept_duel", duel: abandoned, deck: `${(await cardOf("bob", "gabimon")).id}` });
  await skip(HOUR);
  assert.ok((await readDuel(ignored, "open")).overdue);
  for (const duel of [ignored, abandoned]) await send("bob", { type: "close_duel", duel });
  await readDuel(ignored, "expired");
  await readDuel(abandoned, "forfeited");
});

test("a challenge", async () => {
  const deck = deckText({
    fighter: (await cardOf("alice", "monster")).id,
    item: (await cardOf("alice", "item")).id,
  });
  const receipt = await send("alice", { type: "challenge", deck });
  const read = async () => {
    assert.equal((await api.get("/v1/challenges")).items.length, 1);
    return api.get(`/v1/challenges/${receipt.request}`);
  };
  assert.equal((await read()).replay, null);
  assert.equal((await api.get(`/v1/accounts/${alice.address}`)).pending.length, 1);
  assert.ok((await settle(receipt)).challenge);
  assert.ok((await read()).replay);
});

test("a tournament, and its prize", async () => {
  // An odd number of entrants gives one of them no rival.
  await cardOf("alice", "gabimon");
  await settle(await send("alice", { type: "mint", set: "gabimon", count: 1 }));
  await send("alice", { type: "sponsor", amount: TOKEN });
  await skip(HOUR);
  const receipt = await send("alice", { type: "request_draw" });
  const [{ id, status }] = (await api.get("/v1/tournaments")).items;
  assert.equal(status, "pending");
  assert.ok((await settle(receipt)).tournament);

  const { champion } = await api.get(`/v1/tournaments/${id}`);
  assert.ok(champion);
  assert.ok((await api.get(`/v1/tournaments/${id}/rounds/1`)).items.some(({ second }) => !second));
  await api.get(`/v1/tournaments/${id}/cards/${champion.id}`);
  const { owner } = await api.get(`/v1/cards/${champion.id}`);
  const winner = owner === alice.address ? "alice" : "bob";
  await send(winner, { type: "claim", id: champion.id });
  await send(winner, { type: "withdraw" });
});

test("the market", async () => {
  const { id } = await cardOf("alice", "elemental");
  await send("alice", { type: "approve", operator: charlie.address, approved: true });
  await send("alice", { type: "approve", operator: bob.address, approved: true, id });
  for (const price of [TOKEN, null, TOKEN]) await send("alice", { type: "offer", id, price });
  const { prize, wear, approved } = await api.get(`/v1/cards/${id}`);
  assert.equal(approved, bob.address);
  await send("bob", { type: "buy", id, price: TOKEN, prize, wear });
  await send("bob", { type: "transfer", id, to: charlie.ss58 });
});

test("a collector's questions", async () => {
  const [{ card }] = (await api.get("/v1/sales", { set: "elemental", since: 1, total: true })).items;
  assert.equal((await api.get(`/v1/accounts/${charlie.ss58}/worth`)).estimate, TOKEN);
  assert.equal((await api.get("/v1/sales", { like: card })).items.length, 1);
  for (const set of /** @type {const} */ (["natomon", "elemental", "gabimon"])) {
    await api.get("/v1/market", { set });
    assert.notEqual((await api.get("/v1/win-rates", { set })).items[0].win_rate, null);
  }
  await api.get("/v1/market", { set: "gabimon", by: "species" });
  for (const minted of [true, false]) await api.get("/v1/catalogue", { minted, sort: "-rarity" });
  await api.get("/v1/catalogue", { species: ["Zapwit", 1] });
  await api.get("/v1/catalogue/natomon/60482");
  await api.get("/v1/accounts", { sort: "-fame" });
  await settle(await send("bob", { type: "mint", set: "elemental", count: 12 }));
  assert.ok((await api.get(`/v1/accounts/${bob.address}/forge`)).items.length > 0);
  const pair = { account: alice.address, versus: bob.address };
  assert.ok((await api.get("/v1/duels", { ...pair, status: ["fought", "forfeited"] })).record?.losses);
  assert.ok((await api.get("/v1/matches", pair)).record);
  await api.get("/v1/sales.csv");
  await api.get("/v1/duels.csv");
});

test("offers and claims in batches", async () => {
  await skip(HOUR);
  await send("alice", { type: "sponsor", amount: TOKEN });
  await settle(await send("alice", { type: "request_draw" }));
  // Alice and Bob hold every entrant, and there are eight prizes.
  const winnersOf = async (/** @type {string} */ owner) =>
    (await api.get("/v1/cards", { owner, has_prize: true })).items;
  const [hers, his] = [await winnersOf(alice.address), await winnersOf(bob.address)];
  const [account, winners] = hers.length > his.length ? ["alice", hers] : ["bob", his];
  const batch = winners.slice(0, 2);

  await send(account, {
    type: "offer_many",
    offers: batch.map(({ id, prize }) => ({ id, price: TOKEN, prize })),
  });
  await send(account, { type: "offer_many", offers: batch.map(({ id }) => ({ id, price: null })) });
  await send(account, { type: "claim_many", ids: batch.map(({ id }) => id) });
  for (const { id } of batch) assert.equal((await api.get(`/v1/cards/${id}`)).prize, "0");
});

test("a name, wherever it is shown", async () => {
  const accounts = [alice.ss58, bob.address, charlie.address];
  await send("alice", { type: "set_name", name: "Ada" });
  await send("bob", { type: "set_name", name: "Bo" });
  assert.equal((await api.get(`/v1/accounts/${alice.address}`)).name, "Ada");
  const [duel] = (await api.get("/v1/duels", { status: "fought" })).items;
  assert.deepEqual([duel.opener_name, duel.accepter_name], ["Ada", "Bo"]);
  const leaders = (await api.get("/v1/leaderboard", { by: "elo", set: "gabimon" })).items;
  assert.deepEqual(leaders.map(({ name }) => name).sort(), ["Ada", "Bo"]);

  await send("bob", { type: "set_name", name: "" });
  assert.deepEqual((await api.get("/v1/names", { accounts })).items, [
    { address: alice.address, name: "Ada" },
  ]);
});

test("a duel that is cancelled, and a withdrawal to another address", async () => {
  const { duel } = await open("gabimon", { fighter: (await cardOf("alice", "gabimon")).id });
  const { deadline } = await readDuel(duel, "open");
  await send("alice", { type: "cancel_duel", duel });
  assert.ok((await readDuel(duel, "open")).deadline < deadline);
  await send("alice", { type: "withdraw_to", to: bob.ss58 });
});

test("a match that is played, one that is forfeited and one that is cancelled", async () => {
  const decks = [];
  for (const account of ["alice", "bob"]) decks.push(`${(await cardOf(account, "monster")).id}`);
  const { read, open, start, openRelay, passWindow } = matchesOn(dev, api, game, decks);
  const LATER = 60_000;

  const { id, clients } = await start();
  await openRelay(id);
  api.check(schemas.BattleView, clients[0].battle(), "The arena's view");
  clients[1].resign(0);
  clients[0].choose(2, "attack:2", 0);
  exchange(clients);
  await send("alice", clients[0].plan(LATER)?.duty ?? assert.fail("no settlement is due"));
  const { winner, moves, replay } = await read(id, "settled");
  assert.deepEqual(
    [winner, moves[2].choices, replay?.steps.at(-1)?.type],
    [0, ["attack:2", "resign"], "resigns"],
  );

  const [abandoned, unwanted] = [await start(), await open()];
  await send("bob", abandoned.clients[1].plan(LATER)?.offer ?? assert.fail("no hurry is offered"));
  assert.equal((await read(abandoned.id, "playing")).late_side, 0);
  await send("alice", { type: "cancel_match", id: unwanted.id });
  await passWindow();
  for (const { id } of [abandoned, unwanted]) await send("bob", { type: "close_match", id });
  assert.equal((await read(abandoned.id, "forfeited")).winner, 1);
  await read(unwanted.id, "expired");
  assert.equal((await api.get("/v1/leaderboard", { by: "match_elo" })).items.length, 2);
});

test("a wallet's transactions, at each stage", async (t) => {
  await cryptoWaitReady();
  const pair = new Keyring({ type: "sr25519" }).addFromUri("//Charlie");
  /** @type {Schemas["Action"]} */
  const action = { type: "sponsor", amount: TOKEN };
  async function sign() {
    const { payload, chain } = await api.post("/play/prepare", { account: charlie.ss58, action });
    const registry = new TypeRegistry();
    registry.setSignedExtensions(payload.signedExtensions, chain.userExtensions, true);
    const { signature } = registry
      .createType("ExtrinsicPayload", payload, { version: payload.version })
      .sign(pair);
    return { payload, signature };
  }
  /**
   * @param {Schemas["ToSave"]} saved
   * @param {Schemas["TransactionStage"]} stage
   */
  const reach = ({ transaction }, stage) =>
    until(async () => (await api.post("/play/follow", { transaction, sent: true })).stage === stage, stage);

  await api.post("/play/submit", await sign());
  const chain = await holdChain(t, dev);
  // Both have the same nonce, so the first to be sent leaves the other dropped.
  const first = await api.post("/play/assemble", await sign());
  const second = await api.post("/play/dev/sign", { account: "charlie", action });
  await reach(first, "sent");
  const block = await chain.include();
  await reach(first, "included");
  await chain.finalize(block);
  await reach(first, "final");
  await reach(second, "dropped");
});

test("an account that maps itself", async () => {
  await dev.rpc("dev_setAutoMap", false);
  await send("dave", { type: "map_account" });
});

test("the routes that need no scene", async () => {
  const paths = /** @type {const} */ ([
    "/health",
    "/metrics",
    "/v1/deployment",
    "/v1/stats",
    "/v1/requests",
    "/v1/leaderboard",
    "/play/config",
    "/play/status",
    "/play/faucet",
    "/play/finished-matches",
    `/play/accounts/${alice.ss58}`,
    `/play/addresses/${alice.ss58}`,
  ]);
  for (const path of paths) await api.get(path);
  await api.post("/play/faucet/drips", { account: alice.ss58 });
  assert.equal((await api.get("/v1/deployment")).version, 2);
  assert.equal((await api.get("/play/config")).version, 2);
});

test("every query parameter is taken in the form that is described", async () => {
  /**
   * @param {SchemaObject} schema
   * @returns {unknown[]} Every value of an enum, or the ends of a range.
   */
  function samples(schema) {
    if (schema.$ref) return samples(schemas[schema.$ref.split("/").at(-1)]);
    if (schema.oneOf) return schema.oneOf.flatMap(samples);
    if (schema.items) return samples(schema.items).map((value) => [value, value]);
    if (schema.type === "integer") return [schema.minimum ?? -1, schema.maximum ?? 1];
    return schema.enum ?? (schema.type === "boolean" ? [true, false] : []);
  }

  for (const { route, parameters = [] } of api.operations.filter(({ route }) => !route.includes("{"))) {
    // Fame, which is the default, ranks only one set.
    const others = route === "/v1/leaderboard" ? { by: "elo" } : {};
    for (const { name, schema } of parameters.filter((it) => it.in === "query")) {
      // Its description narrows these two in words.
      if (route === "/v1/catalogue" && ["set", "sort"].includes(name)) continue;
      for (const value of samples(schema))
        await api.call(route, { query: { ...others, [name]: value }, events: 0 });
    }
  }
});

test("refusals", async () => {
  /**
   * @param {string} target
   * @param {object} [body]
   */
  async function refused(target, body) {
    const { status } = await api.exchange(target, { body });
    assert.ok(status >= 400 && status < 500, `${target} answered ${status}`);
  }

  for (const { route, requestBody } of api.operations) {
    if (requestBody) await refused(route, {});
    else if (route.includes("{")) await refused(route.replace(/{\w+}/g, "nonsense"));
    else if (route.startsWith("/v1/")) await refused(`${route}?colour=red`);
  }
  for (const target of ["/v1/cards?limit=0", "/v1/cards/99999", "/play/requests/99999"])
    await refused(target);
  await refused(`/v1/cards?ids=${"1,".repeat(3000)}1`);
  await refused("/play/quote", { account: alice.ss58, action: { type: "close_duel", duel: 99999 } });
});

test("a change of beacon", async () => {
  /** @param {...string} words */
  async function beacon(...words) {
    const flags = ["--dir", dev.dir, "--as", "ferdie", "--json", "--yes"];
    return JSON.parse((await promisify(execFile)(dev.binary, ["beacon", ...words, ...flags])).stdout);
  }

  // The owner may propose one only while the queue is stuck.
  await send("alice", { type: "mint", set: "elemental", count: 1 });
  await skip(2 * HOUR);
  await until(async () => (await api.get("/play/status")).queue.stalled, "the queue to stall");
  const { public_key } = await beacon("show");
  await beacon("propose", "--public-key", public_key, "--genesis-time", "1", "--period", "1");
  await skip(31 * 24 * HOUR);
  await beacon("adopt");
  await skip(1);
});

test("every type of event, listed and streamed", async () => {
  const [newest] = (await api.get("/v1/activity", { limit: 1 })).items;
  /** @type {Schemas["Event"][]} */
  const streamed = await api.call("/v1/events", { query: { after_block: 0 }, events: newest.id });
  for (const type of typesOf(schemas.EventFields)) {
    assert.ok(
      streamed.some((event) => event.type === type),
      `${type} in the stream`,
    );
    assert.ok((await api.get("/v1/activity", { type: [type] })).items.length > 0, `${type} in the list`);
  }
});

test("every route and action has been exercised", () => {
  const missed = api.operations.filter((operation) => !api.exercised.has(operation));
  assert.deepEqual(
    missed.map(({ method, route }) => `${method} ${route}`),
    [],
  );
  assert.deepEqual([...actionsSent].sort(), typesOf(schemas.Action).sort());
});
