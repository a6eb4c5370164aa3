// The rules on the site, the terms that link to them, and what a shared link shows.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import { siteModule } from "../support/site-module.js";
import { acquireTeam, scrollsSideways } from "./arena.js";
import { launch, visitor } from "./browser.js";
import { acceptDuel, openDuel } from "./scenes.js";

const { TERMS } = await siteModule("ui/terms.ts");
const [seeded, browser] = await Promise.all([startSeeded(), launch()]);
const [[monster], [rival]] = [await acquireTeam(seeded, "alice"), await acquireTeam(seeded, "bob")];
const dev = await seeded.thaw();
after(() => Promise.all([browser.close(), dev.stop()]));

/**
 * What a crawler, which runs no script, finds at a path.
 * @param {string} path
 */
async function preview(path) {
  const page = await (await fetch(dev.site + path)).text();
  return Object.fromEntries(
    [...page.matchAll(/property="og:(\S+)" content="(.*?)"/g)].map(([, name, value]) => [name, value]),
  );
}

/** @param {string} url */
async function picture(url) {
  const response = await fetch(url);
  const png = Buffer.from(await response.arrayBuffer());
  assert.equal(response.headers.get("content-type"), "image/png");
  assert.deepEqual(
    [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
    ["PNG", 1200, 630],
  );
  return png.toString("base64");
}

test("every chapter is listed and fits a phone", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { phone: true });
  await page.goto("/rules");
  for (const file of readdirSync(new URL("../../docs/rules", import.meta.url))) {
    const link = page
      .getByRole("navigation", { name: "Chapters" })
      .locator(`[href="/rules/${file.replace(".md", "")}"]`);
    await link.tap();
    await link.and(page.locator("[aria-current]")).waitFor();
    assert.equal(await scrollsSideways(page), false, file);
  }
});

test("a chapter whose load fails or is cut is loaded again", async (t) => {
  const { page, browseTo } = await visitor(t, browser, dev.site, { faults: true });
  /** @type {((route: import("playwright-core").Route) => Promise<void>)[]} */
  const faults = [(route) => route.abort("connectionreset"), (route) => route.fulfill({ body: "" })];
  await page.route("**/assets/rules/gabimon.html", (route) => faults.shift()?.(route) ?? route.continue());
  await page.goto("/rules/gabimon");
  await page.getByRole("alert").getByText("The rules could not be loaded").waitFor();
  await page.getByRole("article").getByRole("heading", { name: "Gabimon", level: 1 }).waitFor();
  assert.equal(faults.length, 0);
  await browseTo("/rules/chess");
  await page.getByText("The rules have no such chapter.").waitFor();
});

test("every term leads to its heading", async (t) => {
  const { page, browseTo } = await visitor(t, browser, dev.site);
  await page.goto(`/cards/${monster}`);
  assert.equal(
    await page.getByRole("link", { name: "Item slots" }).getAttribute("href"),
    TERMS.get("item slots"),
  );
  const [tab] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: "Fame", exact: true }).click(),
  ]);
  await tab.getByRole("heading", { name: "Fame (Original)" }).waitFor();
  assert.ok(await tab.evaluate(() => scrollY > 0));
  for (const link of TERMS.values()) {
    await browseTo(link);
    await page.locator(`article ${new URL(link, dev.site).hash || "h1"}`).waitFor();
  }
});

test("a card's link has its name and its own picture, in every set", async () => {
  const ids = [
    monster,
    rival,
    ...(await dev.mint("alice", "elemental")),
    ...(await dev.mint("alice", "gabimon")),
  ];
  const pictures = new Set([await picture(`${dev.site}/previews/unknown.png`)]);
  for (const id of ids) {
    const [card, tags] = [await dev.call(`/v1/cards/${id}`), await preview(`/cards/${id}`)];
    assert.deepEqual([tags.title, tags.url], [`${card.name} #${id}`, `${dev.site}/cards/${id}`]);
    assert.match(tags.description, new RegExp(card.set, "i"));
    pictures.add(await picture(tags.image));
  }
  assert.equal(pictures.size, ids.length + 1);
  for (const path of ["/cards/999999", "/cards/x", "/duels/new"]) assert.deepEqual(await preview(path), {});
  for (const name of ["999999.png", "1-2-3.png", "1", "x.png"])
    assert.equal((await fetch(`${dev.site}/previews/${name}`)).status, 404, name);
});

test("a duel's link follows it, from its offer to its fight", async () => {
  const duel = await openDuel(dev, "alice", "natomon", `${monster}`);
  const offered = await preview(`/duels/${duel}`);
  assert.match(
    offered.description,
    /^Natomon duel, for no stake\. It waits for a rival to face .*, with a might of \d+\.$/,
  );
  assert.equal(offered.image, `${dev.site}/previews/${monster}-unknown.png`);
  await acceptDuel(dev, "bob", duel, `${rival}`);
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");
  const { title, description, image } = await preview(`/duels/${duel}`);
  assert.match(title, new RegExp(`^Duel #${duel}: 0x\\S+ vs 0x`));
  assert.match(description, /( won|a draw)\.$/);
  assert.equal(image, `${dev.site}/previews/${monster}-${rival}.png`);
  await picture(image);
});

test("a ladder fight's link names both players and its winner, and shows a fighter of each", async () => {
  const entry = { type: "enter_ladder", set: "natomon" };
  const seat = await dev.send("bob", { ...entry, deck: `${rival}` });
  const { request } = await dev.send("alice", { ...entry, deck: `${monster}` });
  const { winner } = await dev.indexed(`/v1/ladder/fights/${request}`, Boolean);
  const { title, description, image } = await preview(`/ladder/${request}`);
  const players = [dev.accounts.alice, dev.accounts.bob].map(
    ({ address }) => `${address.slice(0, 6)}…${address.slice(-4)}`,
  );
  assert.equal(title, `Ladder fight #${request}: ${players.join(" vs ")}`);
  const outcome = winner === null ? "It was a draw." : `${players[winner]} won.`;
  assert.equal(description, `A fight on the Natomon ladder. ${outcome}`);
  assert.equal(image, `${dev.site}/previews/${monster}-${rival}.png`);
  assert.deepEqual(await preview(`/ladder/${seat.request}`), {});
});

test("a match's link names its opener and its stake", async () => {
  await dev.send("alice", { type: "set_name", name: "Ada" });
  const [{ id }] = await chimera(dev.dir, "match", "open", `${monster}`, "--stake", "1.5", "--as", "alice");
  await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "open");
  const { title, description, image } = await preview(`/matches/${id}`);
  assert.match(title, new RegExp(`^Match #${id}: Ada \\(0x`));
  assert.match(description, /^Natomon match, for 1\.5 \w+ a side\. It waits/);
  await picture(image);
});
