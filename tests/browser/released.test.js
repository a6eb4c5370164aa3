// What the second release's site left in a browser, carried on with today's site.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { until } from "../support/dev.js";
import { chimera } from "../support/programs.js";
import { fixture, serveRelease } from "../support/released.js";
import * as arena from "./arena.js";
import { launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";

/**
 * @typedef {{name: string, version: number, stores: Record<string, Record<string, unknown>>}} Database
 * @type {{localStorage: Record<string, string>, sessionStorage: Record<string, string>, indexedDB: Database[]}}
 */
const stored = JSON.parse(await readFile(fixture("v2/browser.json"), "utf8"));
const GUEST = "0x9c98ca0b93cdefb462a9b7697e70c17c460291fa";
const LAST_RELEASED_SEED = "adbdec1f476d855f8df22edba88e3e28d6d79b9cc7c36fe6929b89936ca607cd";

const browser = await launch();
after(() => browser.close());
const { dir, site } = await serveRelease("v2", after);

/** @param {string} path */
const get = async (path) => (await fetch(site + path)).json();

/**
 * A visitor whose browser holds all that the release's site had stored.
 * @param {import("node:test").TestContext} t
 */
async function returningPlayer(t, { at = site, storage = stored, faults = false } = {}) {
  const visit = await visitor(t, browser, at, { faults });
  const { page } = visit;
  await page.goto("/health");
  await page.evaluate(async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    Object.assign(sessionStorage, stored.sessionStorage);
    for (const { name, version, stores } of stored.indexedDB) {
      const opening = indexedDB.open(name, version);
      opening.onupgradeneeded = () => {
        for (const [storeName, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(storeName);
          for (const [key, record] of Object.entries(records)) store.put(record, key);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    }
  }, storage);
  return visit;
}

test("the guest's unsent mint is paid for once, and their duel is revealed", async (t) => {
  const { page, tray } = await returningPlayer(t);
  await page.goto("/duels/3");
  await until(async () => (await get("/play/status")).queue.waiting === 2, "the mint and the reveal");
  await chimera(dir, "settle", "--as", "ferdie");
  await tray
    .getByRole("listitem")
    .filter({ hasText: /Elementals pack of 5 cards\s*Your pack is ready/ })
    .waitFor();
  await page.getByRole("region", { name: "Replay" }).waitFor();
  assert.equal((await get(`/v1/cards?owner=${GUEST}&set=elemental`)).items.length, 5);
});

test("the match goes on from its seat, against a terminal's", async (t) => {
  const { page } = await returningPlayer(t);
  await page.goto("/matches/3");
  await Promise.all([chimera(dir, "match", "play", "3", "--bot", "--as", "bob"), arena.playToTheEnd([page])]);
  const [{ status, moves }] = await chimera(dir, "match", "show", "3");
  assert.equal(status, "settled");
  assert.equal(moves[2].seed, LAST_RELEASED_SEED, "the steps in the seats were kept");
});

test("a seat reveals its deck and plays its match while the index is down", async (t) => {
  /** @type {(() => Promise<void>)[]} */
  const cleanUps = [];
  // The release's last block has this reveal, which the stored outbox already counts as sent.
  const earlier = await serveRelease("v2", (cleanUp) => cleanUps.push(cleanUp), 1);
  const kept = Object.entries(stored.localStorage).filter(([name]) => /^chimera\.(guest|wallet)/.test(name));
  const storage = { ...stored, localStorage: Object.fromEntries(kept) };
  const { page } = await returningPlayer(t, { at: earlier.site, storage, faults: true }).finally(() =>
    cleanUps.forEach((cleanUp) => t.after(cleanUp)),
  );
  const show = async () => (await chimera(earlier.dir, "match", "show", "3"))[0];
  assert.equal((await show()).status, "accepted");

  await page.route(/\/v1\/(?!art)/, (route) => route.abort());
  await page.goto("/market");
  await page.getByText("Match #3: Your move.").or(page.getByText("Match #3: Waiting for your")).waitFor();
  await page.getByRole("link", { name: "Go to match #3" }).click();
  const rival = chimera(earlier.dir, "match", "play", "3", "--bot", "--as", "bob");
  await Promise.all([rival, arena.playToTheEnd([page])]);
  assert.equal((await show()).status, "settled");
});

test("no match is opened, and the page says how to move on", async (t) => {
  const { page } = await returningPlayer(t);
  await page.goto("/matches/new");
  await page.getByText(/^No match can be opened.*successor/).waitFor();
  assert.equal(await page.getByRole("button", { name: "Open match" }).count(), 0);
});

test("the practice and the draft of a deck are as they were left", async (t) => {
  const { page } = await returningPlayer(t);
  await page.goto("/practice");
  await arena.log(page).getByText("hits Water Kraken for 11. 255 HP left.").waitFor();

  await page.goto("/decks");
  await page.getByRole("list", { name: "Chosen cards" }).getByText("#37 · Rare").waitFor();
});

test("SubWallet is connected again, and signs at the first try", async (t) => {
  const { page, press, trayShows } = await returningPlayer(t);
  const wallet = await installExtension(page, "//Dave", { source: "subwallet-js", ownRegistry: true });
  await page.goto("/leaderboard");
  await page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Wallet key" });
  await page.getByRole("link", { name: "My cards" }).click();
  await press("Set a name");
  await page.getByRole("textbox", { name: "Name" }).fill("Dave");
  await press("Save name");
  await trayShows("Your name is set.");
  assert.equal(wallet.signed, 1);
});
