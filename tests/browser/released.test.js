// What the second release's site left in a browser, carried on with today's site.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { until } from "../support/dev.js";
import { FROZEN_AT, chimera } from "../support/programs.js";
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
async function returningPlayer(t) {
  const visit = await visitor(t, browser, site);
  const { page } = visit;
  // Pages count deadlines by this clock, and the chain's has stood still since the release.
  await page.clock.setSystemTime((FROZEN_AT + 300) * 1000);
  await page.goto("/assets/favicon.svg");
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
  }, stored);
  return visit;
}

/** No keeper runs, so the test settles once a request waits. */
async function settle() {
  await until(async () => (await get("/play/status")).queue.waiting > 0, "a request");
  await chimera(dir, "settle", "--as", "ferdie");
}

test("the guest's unsent mint is paid for once, and their duel is revealed", async (t) => {
  const { page, press, tray } = await returningPlayer(t);
  await page.goto("/duels/3");
  await settle();
  await tray
    .getByRole("listitem")
    .filter({ hasText: /Elementals pack of 5 cards\s*Your pack is ready/ })
    .waitFor();
  await press("Reveal and fight");
  await settle();
  await until(async () => (await get("/v1/duels/3")).status === "fought", "the fight");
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

test("the practice and the half-filled forms are as they were left", async (t) => {
  const { page } = await returningPlayer(t);
  await page.goto("/practice");
  await arena.log(page).getByText("hits Water Kraken for 11. 255 HP left.").waitFor();

  await page.goto("/matches/new");
  await page.getByRole("list", { name: "Chosen cards" }).getByText("#37 · Rare").waitFor();
  assert.equal(await page.getByLabel("Stake").inputValue(), "1.5");
  assert.equal(await page.getByLabel("Fame cap").inputValue(), "90000");
  await page.goto("/duels/new?set=gabimon");
  assert.equal(await page.getByLabel("Stake").inputValue(), "0.5");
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
