// Fights against the bot, which need no account.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startSeeded } from "../support/seeded.js";
import * as arena from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { pick } from "./scenes.js";

const [seeded, browser] = await Promise.all([startSeeded(), launch()]);
const [alice, bob] = [await arena.acquireTeam(seeded, "alice"), await arena.acquireTeam(seeded, "bob")];
const dev = await seeded.thaw();
after(() => Promise.all([browser.close(), dev.stop()]));

test("a practice outlasts a reload, needs no server, and gives hints only the first time", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site, { faults: true, direct: true });
  const hint = page.getByRole("note", { name: "Hint" });
  await page.goto("/practice");
  await hint.getByText("Choose who goes in first").waitFor();
  await page.keyboard.press("4");
  await hint.getByText("The faster attack strikes first").waitFor();
  await page.keyboard.press("1");
  await arena.log(page).getByText("Turn 1").waitFor();
  const told = await arena.log(page).allInnerTexts();
  await page.reload();
  await arena.options(page).first().waitFor();
  assert.deepEqual(await arena.log(page).allInnerTexts(), told);

  await page.context().setOffline(true);
  await press("Suggest a move");
  await arena.options(page).filter({ hasText: "Suggested" }).click();
  await arena.playToTheEnd([page]);
  await arena
    .result(page)
    .getByText(/You won!|The bot won|It is a draw/)
    .waitFor();
  await press("Play again");
  await arena.options(page).first().waitFor();
  assert.equal(await hint.isVisible(), false);
});

test("one's own deck meets a recent one", async (t) => {
  const terms = { set: "natomon", stake: "0", lifetime: 3600, might_cap: "none" };
  const { duel } = await dev.send("alice", { type: "open_duel", deck: `${alice[0]}`, ...terms });
  await dev.send("bob", { type: "accept_duel", duel, deck: bob.join() });
  const { lineups } = await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");
  const asFought = lineups[1].map((/** @type {{card: {id: number}}} */ slot) => slot.card.id);
  const cards = (/** @type {number[]} */ ids) => Promise.all(ids.map((id) => dev.call(`/v1/cards/${id}`)));
  const [own, theirs] = [await cards(alice.slice(1)), await cards(asFought)];

  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/practice/decks");
  await page
    .getByLabel("The bot plays")
    .selectOption({ label: `Duel #${duel}: ${theirs.map(({ name }) => name).join(", ")}` });
  await pick(page, ...alice.slice(1));
  await press("Practise with this deck");
  await arena.options(page).first().waitFor();
  const team = (/** @type {string} */ name) =>
    page.getByRole("region", { name }).locator("li b").allInnerTexts();
  assert.deepEqual(
    await team("Your team"),
    own.map(({ name }) => name),
  );
  assert.deepEqual(
    await team("The bot's team"),
    theirs.map(({ name }) => name),
  );
  await page.reload();
  await arena.playToTheEnd([page]);
});

test("index.html preloads exactly what the first page imports", () => {
  const assets = new URL("../../web/assets/", import.meta.url);
  const imported = new Set([new URL("main.js", assets).href]);
  for (const module of imported) {
    for (const [, path] of readFileSync(new URL(module), "utf8").matchAll(/^import [^;]*?from "(.+)";/gm))
      imported.add(new URL(path, module).href);
  }
  const page = readFileSync(new URL("index.html", assets), "utf8");
  const preloaded = [...page.matchAll(/"modulepreload" href="\/assets\/(.+?)"/g)].map(([, path]) => path);
  assert.deepEqual(
    preloaded,
    [...imported]
      .slice(1)
      .map((url) => url.slice(assets.href.length))
      .sort(),
  );
});
