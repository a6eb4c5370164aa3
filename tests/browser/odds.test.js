// Rivals, odds and suggestions.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { startSeeded } from "../support/seeded.js";
import { readDeck } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { acceptDuel, acquire, openDuel, pick } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const MONSTERS = /** @type {const} */ ({ set: "natomon", kind: "monster" });
const [hers] = await acquire(seeded, "alice", MONSTERS, 20);
const [his] = await acquire(seeded, "bob", MONSTERS);
const [theirs] = await acquire(seeded, "charlie", MONSTERS);
const dev = await seeded.thaw();
after(dev.stop);
const { bob, ferdie } = dev.accounts;
const fought = await openDuel(dev, "bob", "natomon", `${his}`);
await acceptDuel(dev, "charlie", fought, `${theirs}`);
await dev.indexed(`/v1/duels/${fought}`, ({ status }) => status === "fought");
const offered = await openDuel(dev, "bob", "natomon", `${his}`);

/**
 * @param {Page} page
 * @param {string} kind
 * @param {string} [typed]
 */
async function tryAgainst(page, kind, typed) {
  await page.getByLabel("Try it against").selectOption(kind);
  if (!typed) return;
  const input = page.getByRole("textbox", { name: /^Rival's/ });
  await input.fill(typed);
  await input.press("Enter");
}

/**
 * @param {Page} page
 * @param {string} rivals
 */
function odds(page, rivals) {
  return page.getByText(new RegExp(`It won \\d+% of [\\d,]+ simulated fights against ${rivals}`));
}

/**
 * The builder's deck, in the form that `readDeck` gives.
 * @param {Page} page
 */
async function chosen(page) {
  const entries = page.getByRole("list", { name: "Chosen cards" }).getByRole("listitem");
  await entries.first().waitFor();
  const parts = await entries.evaluateAll((all) =>
    all.map((entry) => ({
      id: Number(/#(\d+)/.exec(entry.textContent ?? "")?.[1]),
      tactic: entry
        .querySelector("select[aria-label^=Tactic]")
        ?.querySelector(":checked")
        ?.getAttribute("value"),
    })),
  );
  /** @type {{card: number, items: number[], tactic: string}[]} */
  const places = [];
  for (const { id, tactic } of parts) {
    if (tactic) places.push({ card: id, items: [], tactic });
    else places.at(-1)?.items.push(id);
  }
  return places;
}

/** @param {Page} page */
async function clearDeck(page) {
  const remove = page.getByRole("button", { name: /^Remove/ });
  while ((await remove.count()) > 0) await remove.first().click();
}

test("the builder suggests the deck that the command line does, whoever the rival", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/decks");
  const rivals = [
    ["recent", undefined, "recent decks"],
    ["random", undefined, "random decks"],
    ["account", bob.ss58, "the likely decks of bob"],
    ["deck", `${his}:first`, `the deck ${his}:first`],
  ];
  for (const [kind = "", typed, name = ""] of rivals) {
    const words = ["deck", "suggest", "natomon", "--against", typed ?? kind];
    const command = promisify(execFile)(dev.binary, [...words, "--dir", dev.dir, "--as", "alice", "--json"]);
    await tryAgainst(page, kind, typed);
    await press("Suggest a deck");
    await odds(page, name).waitFor();
    assert.deepEqual(await chosen(page), readDeck(JSON.parse((await command).stdout).deck), kind);
    await clearDeck(page);
  }
});

test("on a phone, a suggestion brings the deck into view", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/duels/new?set=natomon");
  await press("Suggest a deck");
  await odds(page, "recent decks").waitFor();
  const deck = await page.getByRole("list", { name: "Chosen cards" }).boundingBox();
  assert.ok(deck && deck.y >= 0 && deck.y + deck.height <= 844, JSON.stringify(deck));
});

test("the odds are against the likeliest rival, and say what they are against", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice");
  await page.goto(`/duels/${offered}`);
  await odds(page, "the deck of bob").waitFor();
  assert.equal(await page.getByLabel("Try it against").count(), 0);

  await page.goto("/duels/new?set=natomon");
  await pick(page, hers);
  await odds(page, "recent decks").waitFor();
  await page.getByLabel("Opponent").fill(bob.ss58);
  await odds(page, "the likely decks of bob").waitFor();
  await page.getByText("a guess at the strongest decks").waitFor();
  await page.getByLabel("Opponent").fill(ferdie.address);
  await page.getByText(/ferdie has no cards .* Random decks flatter/).waitFor();
  await odds(page, "random decks").waitFor();

  await tryAgainst(page, "deck", "999999");
  await page.getByText("There is no card #999999").waitFor();
  await page.getByText("This deck is legal.", { exact: true }).waitFor();

  await page.goto("/decks?set=gabimon");
  await page.getByText(/Nobody else has fought .* random decks stand in/).waitFor();
});

test("rivals that arrive late don't replace those chosen since", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/decks");
  await pick(page, hers);
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => void page.route(new RegExp(`/v1/cards\\?owner=${bob.address}`), hold));
  await tryAgainst(page, "account", bob.address);
  await press("Suggest a deck");
  await tryAgainst(page, "random");
  await odds(page, "random decks").waitFor();
  await (await held).continue();
  // The button is busy until the late suggestion has come, and been dropped.
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  assert.deepEqual(await chosen(page), [{ card: hers, items: [], tactic: "best" }]);
  assert.equal(await odds(page, "random decks").count(), 1);
  assert.equal(await page.getByText("a guess at").count(), 0);
});

test("a simulator that does not load holds up no deck, and is tried again", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice", { faults: true });
  await page.context().route("**/assets/simulator-*.js", (route) => route.abort());
  await page.goto("/decks");
  await pick(page, hers);
  await page.getByText("The fight simulator could not be loaded").waitFor();
  await page.getByText("This deck is legal.").waitFor();
  await page.context().unroute("**/assets/simulator-*.js");
  await press("Try again");
  await odds(page, "recent decks").waitFor();
});
