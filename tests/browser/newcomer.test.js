// Someone with a phone, no wallet and no tokens, on a site that is hosted as the manual says.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { LATE_FINALITY_MS } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { folderWith, startHost } from "../support/host.js";
import { startNginx } from "../support/nginx.js";
import { chimera, hasNginx } from "../support/programs.js";
import * as arena from "./arena.js";
import { launch, visitor } from "./browser.js";

const [dev, browser] = await Promise.all([startDev({ keeper: false }), launch()]);
const dir = await folderWith(dev, "keeper", "faucet", "house");
const keeperOnly = await startHost(dir);
await chimera(dir, "mint", "natomon", "--count", "12", "--as", "house");
await keeperOnly.stop();
const host = await startHost(dir, "--faucet", "faucet", "--house", "house");
const nginx = hasNginx ? await startNginx(host.site) : null;
const site = nginx?.site ?? host.site;
after(async () => {
  await Promise.all([browser.close(), nginx?.stop(), host.stop()]);
  await dev.stop();
});

test("from the home page to a match against the house, and on to the command line", async (t) => {
  await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);
  const { page, press, followLink, traffic } = await visitor(t, browser, site, {
    phone: true,
    faults: true,
    direct: true,
  });
  const fits = async () => assert.equal(await arena.scrollsSideways(page), false, page.url());
  /** @param {string} name */
  const tap = (name) => page.getByRole("link", { name, exact: true }).first().tap();

  await page.goto("/");
  await page.locator("main .button").first().tap();
  await page.getByRole("note", { name: "Hint" }).getByText("Choose who goes in first").waitFor();
  await fits();
  await arena.playToTheEnd([page]);
  await tap("Get your own cards");

  await page.getByRole("main").getByRole("button", { name: "Play as guest" }).tap();
  await page.getByRole("dialog").getByText("for test tokens only").waitFor();
  await press("Make the account");
  const tokens = page.getByRole("region", { name: "Tokens", exact: true });
  await tokens.getByText("Your account has no tokens.").waitFor();
  const ss58 = await tokens.getByLabel("Your address").inputValue();
  await fits();
  await press(/^Get \d+ /);
  await tokens.waitFor({ state: "detached" });
  await page.getByText("Your guest account now owns something").waitFor();

  const pack = page.getByRole("form", { name: "Natomon" });
  await pack.getByLabel("How many").fill("10");
  await pack.getByText("at most, with the chain's fee").waitFor();
  await press("Mint Natomon");
  await followLink("See the result");
  await until(async () => (await dev.call(`/v1/accounts/${ss58}`)).cards === 10, "the cards");

  await tap("Play");
  await tap("Matches");
  await tap("Play the bot");
  await page.getByText("Bot", { exact: true }).first().waitFor();
  const id = Number(page.url().split("/").at(-1));
  await press("Suggest a deck");
  await page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await press("Accept match");
  await arena.options(page).first().tap();
  await fits();
  await host.restart();
  await page.reload();
  await arena.playToTheEnd([page]);
  const match = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");
  assert.equal(match.opener_name, "House-bot");
  await page.getByText("Your opponent is ready for one.").waitFor();

  await tap("My cards");
  await press("Back it up");
  const words = (await page.getByRole("list", { name: "Secret words" }).innerText()).trim().split(/\s+/);
  await fits();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Save as a file")]);
  await press("I have saved them");
  await page.getByText("Your guest account now owns something").waitFor({ state: "detached" });
  assert.equal(words.length, 12);
  const firstWords = new RegExp(words.slice(0, 2).join("(\\W|%20)+"));
  assert.deepEqual(
    traffic.filter((line) => line.startsWith("http") && firstWords.test(line)),
    [],
  );

  const own = await folderWith(dev);
  await download.saveAs(join(own, "guest.txt"));
  assert.equal((await chimera(own, "account", "import", "--file", join(own, "guest.txt")))[0].ss58, ss58);
  const [card] = await chimera(own, "cards");
  await chimera(own, "transfer", String(card.id), "bob");
  await dev.indexed(`/v1/cards/${card.id}`, ({ owner }) => owner === dev.accounts.bob.address);

  const parts = await chimera(dir, "status", host.site);
  assert.deepEqual(
    parts.map(({ part, ok }) => `${part} ${ok}`),
    ["site", "node", "index", "keeper", "faucet", "house"].map((part) => `${part} true`),
  );
});

test("the house also accepts a match that a player opens, unless it has a stake", async () => {
  const own = await folderWith(dev, "main");
  await chimera(own, "mint", "natomon", "--count", "12");
  const [staked] = await chimera(own, "match", "open", "auto", "--stake", "1", "--yes");
  const [free] = await chimera(own, "match", "open", "auto", "--yes");
  const { house } = await (await fetch(`${host.site}/play/config`)).json();
  await dev.indexed(`/v1/matches/${free.id}`, ({ accepter }) => accepter === house);
  assert.equal((await dev.call(`/v1/matches/${staked.id}`)).status, "open");
});
