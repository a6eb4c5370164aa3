// /openapi.json against what a real server says. The client checks every request and answer, so a
// test only has to reach a state and read it. The tests share one game, in order.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { Keyring } from "@polkadot/keyring";
import { TypeRegistry } from "@polkadot/types";
import { cryptoWaitReady } from "@polkadot/util-crypto";
import { API_TYPES, apiTypes } from "../support/api-types.js";
import { holdChain } from "../support/chain.js";
import { until } from "../support/dev.js";
import { serveFolder } from "../support/host.js";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import { startOlderGame } from "./older-game.js";
import { checkedClient } from "./schema-client.js";
import { deckText, gameOn } from "./schema-game.js";
import { exchange, matchesOn } from "./schema-matches.js";

/**
 * @import { SchemaObject } from "ajv"
 * @import { Card, Schemas, SetName } from "../../site/src/server/types.js"
 */

const TOKEN = `${10n ** 18n}`;
const POT = `${10n ** 19n}`;
const HOUR = 3600;

const dev = await startSeeded();
after(dev.stop);
const api = await checkedClient(dev.site);
/** The clients of this game, its successor and an older game, which between them reach everything. */
const clients = [api];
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

/** @param {Card[]} cards The ids of the Commons, by primary element. */
const commons = (cards) =>
  ["fire", "water", "earth", "air"].map((element) =>
    cards
      .filter((it) => it.set === "elemental" && it.tier === "common" && it.elements[0] === element)
      .map(({ id }) => id),
  );

/** @param {string} account */
const commonsOfTwoElements = (account) =>
  obtain(account, "elemental", (cards) => {
    const firsts = commons(cards).flatMap((ids) => ids.slice(0, 1));
    return firsts.length >= 2 ? firsts.slice(0, 2) : null;
  });

/**
 * Opens a duel as Alice.
 * @param {SetName} set
 * @param {string} deck
 * @param {{opponent?: string, tier_cap?: Schemas["Tier"], might_cap?: Schemas["MightCap"]}} terms
 */
async function open(set, deck, terms = {}) {
  const { duel } = await send("alice", {
    type: "open_duel",
    set,
    deck,
    stake: TOKEN,
    lifetime: 600,
    ...terms,
  });
  assert.ok(duel !== null);
  return duel;
}

/**
 * Reads a duel wherever it is shown.
 * @param {number} id
 * @param {"open" | "accepted" | "fought" | "expired" | "voided"} status
 */
async function readDuel(id, status) {
  assert.equal((await api.get("/v1/duels", { status })).items[0].id, id);
  for (const { address } of [alice, bob]) {
    await api.get(`/v1/accounts/${address}`);
    await api.get(`/v1/accounts/${address}/inbox`);
  }
  const [indexed, ahead] = [await api.get(`/v1/duels/${id}`), await api.get(`/play/duels/${id}`)];
  assert.deepEqual(
    [ahead.status, ahead.final_status, ahead.lineups, ahead.replay],
    [status, status, indexed.lineups, indexed.replay],
  );
  return indexed;
}

/**
 * The description of a page that is shared as a link.
 * @param {string} path
 */
async function previewOf(path) {
  const page = await (await fetch(new URL(path, dev.site))).text();
  return /og:description" content="([^"]*)/.exec(page)?.[1] ?? assert.fail(`${path} has no preview`);
}

/** @type {Set<string>} */
const eventsSeen = new Set();

/**
 * Streams all of a game's events, and lists each type of them.
 * @param {import("./schema-client.js").Client} client
 */
async function readEvents(client) {
  const { finalized } = await client.get("/play/status");
  await until(async () => (await client.exchange("/ready")).answer.block >= finalized, "the index");
  const [newest] = (await client.get("/v1/activity", { limit: 1 })).items;
  /** @type {Schemas["Event"][]} */
  const streamed = await client.call("/v1/events", { query: { after_block: 0 }, events: newest.id });
  for (const type of new Set(streamed.map((event) => event.type))) {
    assert.ok((await client.get("/v1/activity", { type: [type] })).items.length > 0, `${type} in the list`);
    eventsSeen.add(type);
  }
}

/**
 * The `type` of each of a union's variants. A variant with shared fields has it in one of its parts.
 * @param {SchemaObject} schema
 * @returns {string[]}
 */
const typesOf = (schema) =>
  schema.properties?.type?.enum ?? (schema.oneOf ?? schema.allOf ?? []).flatMap(typesOf);

test("the site's types are those of the served description", async () => {
  const current = (await readFile(API_TYPES, "utf8")) === (await apiTypes(api.description));
  assert.ok(current, "site/generated/api.d.ts is out of date: run `cargo xtask types`");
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
  const alike = await obtain("bob", "elemental", (cards) => commons(cards).find((ids) => ids.length >= 3));
  await settle(await send("bob", { type: "evolve", cards: alike.slice(0, 3) }));
  const { cards } = await settle(
    await send("bob", { type: "fuse", cards: await commonsOfTwoElements("bob") }),
  );
  assert.equal((await api.get(`/v1/cards/${cards[0].id}`)).made_from.length, 2);
  assert.equal((await api.get("/v1/cards", { burned: true })).items.length, 5);
});

test("a duel of each set, from its opening to its replay", async () => {
  const id = async (/** @type {[string, string]} */ ...which) => (await cardOf(...which)).id;
  const squadOf = (/** @type {string} */ account) =>
    obtain(account, "elemental", (cards) =>
      cards.length < 3 ? null : `${cards.slice(0, 3).map(({ id }) => id)}`,
    );
  /** @type {[SetName, string, string][]} */
  const pairings = [
    [
      "natomon",
      deckText({ fighter: await id("alice", "monster"), item: await id("alice", "item") }),
      `${await id("bob", "polymorph")}`,
    ],
    ["elemental", await squadOf("alice"), await squadOf("bob")],
    ["gabimon", `${await id("alice", "gabimon")}`, `${await id("bob", "gabimon")}`],
  ];
  for (const [set, own, deck] of pairings) {
    const cap = set === "elemental" ? { tier_cap: /** @type {const} */ ("legendary") } : {};
    const duel = await open(set, own, { opponent: bob.address, might_cap: "none", ...cap });
    const { offer } = await readDuel(duel, "open");
    const verdict = await api.post("/play/deck", { set, deck, owner: bob.address, against: [duel], ...cap });
    assert.equal(verdict.estimate?.rivals.length, 1);
    assert.equal((await api.post("/play/deck", { set, deck, owner: alice.address })).legal, false);

    const accepted = await send("bob", { type: "accept_duel", duel, deck, offer });
    assert.equal(accepted.duel, null, "a receipt names only a duel that it opened");
    assert.equal((await readDuel(duel, "accepted")).might[1], verdict.might);
    assert.equal((await api.get(`/play/duels/${duel}`)).request, accepted.request);
    const { duel: result } = await settle(accepted);
    const { lineups, replay } = await readDuel(duel, "fought");
    assert.deepEqual(result, { id: duel, lineups, replay });
    assert.equal((await api.get("/v1/leaderboard", { by: "elo", set })).items.length, 2);
  }
});

test("an offer that is capped at its own might, and expires", async () => {
  const { id, name } = await cardOf("alice", "monster");
  const deck = `${id}`;
  const duel = await open("natomon", deck);
  const { might_cap: cap, might } = await readDuel(duel, "open");
  assert.ok(cap);
  assert.deepEqual(might, [cap, null]);
  const preview = await previewOf(`/duels/${duel}`);
  assert.ok(preview.endsWith(`It waits for a rival to face ${name}, with a might of ${cap}.`), preview);

  const check = (/** @type {number} */ might_cap) =>
    api.post("/play/deck", { set: "natomon", deck, might_cap });
  const [within, above] = [await check(cap), await check(cap - 1)];
  assert.deepEqual([within.legal, above.legal, above.might], [true, false, cap]);
  const lone = {
    set: /** @type {const} */ ("elemental"),
    deck: `${(await cardOf("alice", "elemental")).id}`,
  };
  assert.equal((await api.post("/play/deck", { ...lone, squad: 3 })).legal, false);
  assert.equal((await api.exchange("/play/deck", { body: { ...lone, squad: 2 } })).status, 400);
  const action = { type: "open_duel", ...lone, stake: TOKEN, lifetime: 600 };
  const { status, answer } = await api.exchange("/play/quote", { body: { account: alice.ss58, action } });
  assert.deepEqual([status, answer.error.code], [422, "lone_elemental"]);

  await skip(HOUR);
  assert.ok((await readDuel(duel, "open")).overdue);
  await send("bob", { type: "close_duel", duel });
  await readDuel(duel, "expired");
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

test("the ladder, its season and the inbox", async () => {
  /** @param {string} account */
  async function enter(account) {
    const deck = `${(await cardOf(account, "monster")).id}`;
    return (await settle(await send(account, { type: "enter_ladder", set: "natomon", deck }))).ladder;
  }
  assert.equal((await enter("alice"))?.fight, null);
  const fight = (await enter("bob"))?.fight;
  assert.ok(fight);
  const { lineups, replay } = await api.get(`/v1/ladder/fights/${fight.id}`);
  assert.deepEqual([lineups, replay], [fight.lineups, fight.replay]);
  assert.equal((await api.get("/v1/ladder/fights", { season: 1 })).items.length, 1);
  assert.equal((await api.get("/v1/ladder", { set: "natomon" })).items.length, 2);
  const board = await api.get("/v1/leaderboard", { by: "ladder", accounts: [alice.ss58] });
  assert.deepEqual([board.items.length, board.season?.number], [1, 1]);
  assert.equal((await api.get(`/v1/accounts/${alice.address}/seasons`)).items.length, 1);
  assert.equal((await api.get(`/v1/accounts/${alice.address}/inbox`)).items[0].about, "defence");
});

test("a tournament, and its prize", async () => {
  // An odd number of entrants gives one of them no rival.
  await cardOf("alice", "gabimon");
  await settle(await send("alice", { type: "mint", set: "gabimon", count: 1 }));
  await send("alice", { type: "sponsor", amount: POT });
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
  await send(owner === alice.address ? "alice" : "bob", { type: "withdraw" });
});

test("the market", async () => {
  const { id } = await cardOf("alice", "elemental");
  await send("alice", { type: "approve", operator: charlie.address, approved: true });
  await send("alice", { type: "approve", operator: bob.address, approved: true, id });
  for (const price of [TOKEN, null, TOKEN]) await send("alice", { type: "offer", id, price });
  const { wear, approved } = await api.get(`/v1/cards/${id}`);
  assert.equal(approved, bob.address);
  await send("bob", { type: "buy", id, price: TOKEN, wear });
  await send("bob", { type: "transfer", id, to: charlie.ss58 });
  assert.equal((await api.get("/play/cards", { ids: [id] })).items[0].owner, charlie.address);
  const told = (await api.get("/v1/activity", { story: true, card: [id] })).items.map(({ type }) => type);
  assert.deepEqual(told.slice(0, 3), ["transfer", "sold", "offered"]);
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
  const { record } = await api.get("/v1/duels", { ...pair, status: ["fought", "forfeited"] });
  assert.equal(record && record.wins + record.losses + record.draws, 3);
  assert.ok((await api.get("/v1/matches", pair)).record);
  await api.get("/v1/sales.csv");
  await api.get("/v1/duels.csv");
});

test("offers in batches", async () => {
  const batch = (await api.get("/v1/cards", { owner: alice.address, set: "gabimon", limit: 2 })).items;
  for (const price of [TOKEN, null]) {
    await send("alice", { type: "offer_many", offers: batch.map(({ id }) => ({ id, price })) });
    for (const { id } of batch) assert.equal((await api.get(`/v1/cards/${id}`)).price, price);
  }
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
  const duel = await open("gabimon", `${(await cardOf("alice", "gabimon")).id}`);
  const { deadline } = await readDuel(duel, "open");
  await send("alice", { type: "cancel_duel", duel });
  assert.ok(Number((await readDuel(duel, "open")).deadline) < Number(deadline));
  await skip(HOUR);
  await send("bob", { type: "close_duel", duel });
  await send("alice", { type: "withdraw_to", to: bob.ss58 });
});

test("a match that is played, and those that are forfeited, refunded and cancelled", async (t) => {
  const news = await api.listen(t, "/play/feed");
  const decks = [];
  for (const account of ["alice", "bob"]) decks.push(`${(await cardOf(account, "monster")).id}`);
  const { read, open, start, timeOut } = matchesOn(dev, api, game, decks);
  const LATER = 60_000;

  const { id, clients } = await start();
  await api.listen(t, `/play/matches/${id}/relay`);
  await api.get(`/play/matches/${id}/proof`);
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

  const abandoned = await start();
  await send("bob", abandoned.clients[1].plan(LATER)?.offer ?? assert.fail("no hurry is offered"));
  assert.equal((await read(abandoned.id, "playing")).late_side, 0);
  const unbegun = await start();
  await send("alice", { type: "hurry_match", id: unbegun.id });
  await timeOut(abandoned.id, unbegun.id);
  assert.equal((await read(abandoned.id, "forfeited")).winner, 1);
  assert.equal((await read(unbegun.id, "expired")).winner, null);
  assert.match(await previewOf(`/matches/${unbegun.id}`), /It never began, and was refunded\.$/);

  const unwanted = await open();
  await send("alice", { type: "cancel_match", id: unwanted.id });
  await skip(HOUR);
  await send("bob", { type: "close_match", id: unwanted.id });
  await read(unwanted.id, "expired");
  assert.equal((await api.get("/v1/leaderboard", { by: "match_elo" })).items.length, 2);
  assert.match(JSON.stringify(news), /match_settled/);
  for (const message of news) api.check(schemas.News, message, "The feed's message");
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
  assert.equal((await api.get("/v1/deployment")).version, 3);
  assert.equal((await api.get("/play/config")).version, 3);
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
    for (const { name, schema } of parameters.filter((it) => it.in === "query")) {
      // Fame, which is the default, ranks only one set and has no seasons.
      const others = route === "/v1/leaderboard" ? { by: name === "season" ? "ladder" : "elo" } : {};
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
  for (const target of ["/v1/cards?limit=0", "/v1/cards/99999", "/play/requests/99999", "/play/duels/99999"])
    await refused(target);
  await refused(`/v1/cards?ids=${"1,".repeat(3000)}1`);
  await refused("/play/quote", { account: alice.ss58, action: { type: "close_duel", duel: 99999 } });
});

test("a queue that is voided", async () => {
  const gabimonOf = async (/** @type {string} */ account) => `${(await cardOf(account, "gabimon")).id}`;
  const pair = await commonsOfTwoElements("bob");
  const duel = await open("gabimon", await gabimonOf("alice"));
  const { request } = await send("bob", { type: "accept_duel", duel, deck: await gabimonOf("bob") });
  await send("bob", { type: "fuse", cards: pair });
  await skip(31 * 24 * HOUR);
  await until(async () => (await api.get("/play/status")).queue.stalled, "the queue to stall");
  await chimera(dev.dir, "refund", "--as", "ferdie", "--yes");
  await skip(1);

  await readDuel(duel, "voided");
  assert.match(await previewOf(`/duels/${duel}`), /it was refunded\.$/);
  assert.deepEqual(await api.get(`/play/requests/${request}`), {
    status: "refunded",
    id: request,
    final: true,
  });
  await api.get(`/v1/requests/${request}`);
  await readEvents(api);
});

test("a successor", async (t) => {
  const dir = join(dev.dir, "successor");
  await chimera(
    dir,
    "deploy",
    "--from",
    join(dev.dir, "deployment.json"),
    "--no-api",
    "--as",
    "alice",
    "--yes",
  );
  const client = await checkedClient(await serveFolder(dir, (stop) => t.after(stop)));
  clients.push(client);
  await readEvents(client);
  await client.get("/v1/deployment");
  await client.get("/v1/cards/1/history");
});

test("an older game", async (t) => {
  const { site, account, actions, duel, match, replaceBeacon } = await startOlderGame(t);
  const client = await checkedClient(site);
  clients.push(client);
  for (const action of actions) {
    await client.post("/play/quote", { account, action });
    actionsSent.add(action.type);
  }
  const action = { type: "open_duel", set: "gabimon", deck: "1", stake: "0", lifetime: 600 };
  const { status, answer } = await client.exchange("/play/quote", { body: { account, action } });
  assert.deepEqual([status, answer.error.code], [422, "contract_too_old"]);

  const { commitment, lineups } = await client.get(`/play/duels/${duel}`);
  assert.deepEqual(
    lineups.map((lineup) => lineup.length),
    [0, 1],
  );
  assert.deepEqual(await client.get(`/play/duel-of/${account}/${commitment}`), { id: duel, final: true });
  assert.equal((await client.get(`/play/match-of/${account}/${match.commitment}`)).id, match.id);
  assert.equal((await client.get(`/play/matches/${match.id}`)).status, "accepted");
  await replaceBeacon();
  await readEvents(client);
  for (const path of /** @type {const} */ (["/v1/duels", "/v1/matches", "/v1/deployment"]))
    await client.get(path);
});

test("every route, action and type of event has been exercised", () => {
  const exercised = clients.flatMap((client) => [...client.exercised].map(({ operationId }) => operationId));
  const missed = api.operations.filter(({ operationId }) => !exercised.includes(operationId));
  assert.deepEqual(
    missed.map(({ method, route }) => `${method} ${route}`),
    [],
  );
  assert.deepEqual([...actionsSent].sort(), typesOf(schemas.Action).sort());
  assert.deepEqual([...eventsSeen].sort(), typesOf(schemas.EventFields).sort());
});
