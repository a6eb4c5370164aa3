// Matches for the schema test. Two of the site's own clients play, and hand each other their messages.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { MatchClient, acceptSeat, openSeat, seatFacts } from "../support/wasm.js";

const WINDOW = 120;
const LAST_CALL_BLOCKS = 30;

/**
 * @param {import("../support/dev.js").Dev} dev
 * @param {import("./schema-client.js").Client} api
 * @param {ReturnType<typeof import("./schema-game.js").gameOn>} game
 * @param {string[]} decks Alice's and Bob's.
 */
export function matchesOn(dev, api, { send, skip }, decks) {
  const [alice, bob] = [dev.accounts.alice.address, dev.accounts.bob.address];

  /**
   * Reads a match wherever it is shown.
   * @param {number} id
   * @param {"open" | "playing" | "settled" | "forfeited" | "expired"} status
   */
  async function read(id, status) {
    assert.equal((await api.get("/v1/matches", { status, account: alice })).items[0].id, id);
    assert.equal((await api.get(`/play/matches/${id}`)).status, status);
    await api.get(`/v1/accounts/${alice}`);
    return api.get(`/v1/matches/${id}`);
  }

  async function open() {
    const offer = { stake: `${10n ** 18n}`, opponent: bob, might_cap: 99_999, window: WINDOW, lifetime: 600 };
    const { seat, action } = openSeat(dev.contract, alice, decks[0], offer, randomBytes(32));
    await send("alice", action);
    const { id } = await api.get(`/play/match-of/${alice}/${seatFacts(seat).key}`);
    assert.ok(id !== null);
    const { offer: hash } = await read(id, "open");
    assert.ok(hash);
    return { id, seat, hash };
  }

  /** Opens and accepts. */
  async function start() {
    const { id, seat, hash } = await open();
    const accepter = acceptSeat(dev.contract, bob, decks[1], id, hash, randomBytes(32));
    await send("bob", accepter.action);
    await read(id, "playing");
    const clients = [seat, accepter.seat].map((it) => new MatchClient(dev.contract, id, it, randomBytes(32)));
    clients.forEach((client) => client.setConnected(true));
    const { sighting } = await api.get(`/play/matches/${id}`, { held: 0 });
    clients.forEach((client) => client.see(sighting, 0));
    exchange(clients);
    return { id, clients };
  }

  /** @param {number[]} ids Matches whose clocks are running. */
  async function timeOut(...ids) {
    const close = async () => {
      for (const id of ids) await send("bob", { type: "close_match", id });
    };
    await skip(WINDOW + 1);
    await close();
    assert.ok((await api.get(`/v1/matches/${ids[0]}`)).last_call_ends);
    for (let block = 0; block < LAST_CALL_BLOCKS; block++)
      await dev.rpc("engine_createBlock", true, true, null);
    await close();
  }

  return { read, open, start, timeOut };
}

/**
 * Passes messages until neither client has any more.
 * @param {MatchClient[]} clients
 */
export function exchange(clients) {
  for (let passed = 1; passed > 0;) {
    passed = 0;
    for (const [side, client] of clients.entries()) {
      client.saved(client.unsaved() ?? "");
      for (const message of client.outgoing()) {
        clients[1 - side].hear(message, 0);
        passed++;
      }
    }
  }
}
