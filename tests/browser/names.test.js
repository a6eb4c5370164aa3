// A chosen name is shown everywhere, but never without part of its address.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { acceptDuel, openDuel } from "./scenes.js";

const NAMES = /\/v1\/names\?/;
const WIDEST = "W".repeat(16);

const browser = await launch();
after(() => browser.close());
const dev = await startDev();
after(dev.stop);
const { alice, bob, eve } = dev.accounts;
const [[hers], [his]] = await Promise.all([dev.mint("alice", "gabimon"), dev.mint("bob", "gabimon")]);
const duel = await openDuel(dev, "alice", "gabimon", `${hers}`);
await acceptDuel(dev, "bob", duel, `${his}`);
await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");

/** Pages that show both Alice and Bob, and then those that show Alice. */
const OF_BOTH = ["/", "/leaderboard?set=gabimon", `/duels/${duel}`, `/accounts/${alice.address}`];
const PAGES = [...OF_BOTH, `/cards/${hers}`];

/** @param {{address: string}} account */
const short = ({ address }) => `${address.slice(0, 6)}…${address.slice(-4)}`;

/**
 * @param {string} account
 * @param {string} name
 */
async function rename(account, name) {
  await dev.send(account, { type: "set_name", name });
  await dev.indexed(`/v1/accounts/${dev.accounts[account].address}`, (it) => it.name === (name || null));
}

/**
 * Someone who holds none of the players' keys, and so has no names of their own for them.
 * @param {import("node:test").TestContext} t
 */
async function stranger(t, faults = false) {
  const visit = await visitor(t, browser, dev.site, { faults });
  const json = { ...(await dev.call("/play/config")), dev_accounts: [] };
  await visit.page.route("**/play/config", (route) => route.fulfill({ json }));
  /** @param {string} text */
  const sees = (text) => visit.page.getByRole("main").getByText(text).first().waitFor();
  return { ...visit, sees };
}

test("a name is set, changed and removed, and a bad one is not sent", async (t) => {
  const { page, press, traffic } = await devPlayer(t, browser, dev, "eve");
  const usage = await meter(dev, eve.ss58);
  /** @param {string} name */
  const titled = (name) => page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
  /** @param {string} name */
  async function save(name) {
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await press("Save name");
  }

  await page.goto(`/accounts/${eve.address}`);
  await press("Set a name");
  for (const name of ["two words", "<b>", "0x12ab", "\u0435ve", `${WIDEST}W`]) {
    await save(name);
    await page.getByRole("alert").getByText("A name is a letter").waitFor();
  }
  assert.ok(!traffic.join().includes("set_name"));

  await save(" Evie ");
  await titled(`“Evie” ${short(eve)} (eve)`);
  await press("Change name");
  await save("Eve_2");
  await titled(`“Eve_2” ${short(eve)} (eve)`);
  await press("Remove name");
  await titled("eve");
  const feed = page.getByRole("region", { name: "Activity" });
  await feed.getByText("eve removed a name").waitFor();
  await feed.getByText(`A new name: “Evie” ${short(eve)}`).waitFor();
  assert.equal((await usage()).transactions, 3);
});

test("two accounts of one name are told apart on every page, and fit a phone", async (t) => {
  await Promise.all([rename("alice", WIDEST), rename("bob", WIDEST)]);
  const { page, sees, browseTo } = await stranger(t);
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of PAGES) {
    await browseTo(path);
    await sees(`“${WIDEST}” ${short(alice)}`);
    if (OF_BOTH.includes(path)) await sees(`“${WIDEST}” ${short(bob)}`);
    await page.waitForFunction(() => !document.querySelector(".loading"));
    assert.doesNotMatch(await page.innerText("main"), /W{16}(?!”\s0x\w{4}…\w{4})/, path);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), path);
  }
});

test("a page asks for its names together, and a new one does not restart its replay", async (t) => {
  await Promise.all([rename("alice", "Ada"), rename("bob", "Bo")]);
  const { page, press, sees, traffic } = await stranger(t);
  await page.goto(`/duels/${duel}`);
  await sees(`“Ada” ${short(alice)}`);
  await press("Next step");
  await rename("bob", "Robert");
  const replay = page.getByRole("region", { name: "Replay" });
  await replay
    .getByText(`“Robert” ${short(bob)}`)
    .first()
    .waitFor();
  assert.equal(await replay.getByRole("slider", { name: "Step" }).inputValue(), "1");

  for (const sent of traffic.filter((sent) => NAMES.test(sent))) {
    const asked = new URL(sent).searchParams.get("accounts")?.split(",");
    assert.deepEqual(asked?.sort(), [alice.address, bob.address].sort());
  }
});

test("a name is only ever text, and the address stands in while there is none", async (t) => {
  const { page, sees } = await stranger(t, true);
  await page.route(NAMES, (route) => route.abort());
  await page.goto(`/cards/${hers}`);
  await sees(short(alice));

  // The contract would refuse this one.
  const name = "<img src=x><b>Ada</b>";
  const json = { items: [{ address: alice.address, name }], next: null };
  await page.route(NAMES, (route) => route.fulfill({ json }));
  await sees(`“${name}” ${short(alice)}`);
  assert.equal(await page.locator(".player :is(img, b)").count(), 0);
});

test("the feed goes back to the game's beginning", async (t) => {
  const { page, press } = await stranger(t);
  const feed = page.getByRole("region", { name: "Happening now" });
  await page.goto("/");
  let shown = 1;
  await until(async () => {
    await feed.getByText(`Page ${shown++}`, { exact: true }).waitFor();
    return (await feed.getByText("The game began, on protocol 3").isVisible()) || press("Next page");
  }, "the first event");
});
