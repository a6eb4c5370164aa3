// What duels and matches share: the live lobby, the offer's form, the result and the rematch.
// The tests share one game, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HUB_PACE_MS } from "../support/chain.js";
import { keeperless } from "../support/keeperless.js";
import { startSeeded } from "../support/seeded.js";
import { devPlayer, launch } from "./browser.js";
import { acceptDuel, acquire, openDuel, pick } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const TOKEN = 10n ** 18n;

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const fire = await acquire(seeded, "alice", { set: "natomon", kind: "monster", element: "fire" }, 2);
const [monster] = await acquire(seeded, "bob", { set: "natomon", kind: "monster" });
const [common] = await acquire(seeded, "alice", { set: "elemental", tier: "common" });
await acquire(seeded, "alice", { set: "elemental", tier: "uncommon" });
const [[hers], [his]] = [await seeded.mint("alice", "gabimon"), await seeded.mint("bob", "gabimon")];
const dev = await seeded.thaw();
after(dev.stop);
const { alice, bob } = dev.accounts;

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
const player = (t, name) => devPlayer(t, browser, dev, name);
const resultOn = (/** @type {Page} */ page) => page.getByRole("region", { name: "Result" });
const fought = (/** @type {number} */ id) =>
  dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");

/** Alice's duel, for 2 tokens, which Bob has accepted. */
async function foughtDuel() {
  const id = await openDuel(dev, "alice", "gabimon", `${hers}`, { stake: `${2n * TOKEN}` });
  await acceptDuel(dev, "bob", id, `${his}`);
  return fought(id);
}

/**
 * @param {Page} page
 * @param {Record<string, string>} values By label.
 */
async function assertFields(page, values) {
  for (const [label, value] of Object.entries(values))
    assert.equal(await page.getByLabel(label).inputValue(), value, label);
}

test("the lobby's set reaches the form, whose every field outlasts a reload and a change of account", async (t) => {
  const { page, press, followLink } = await player(t, "alice");
  await page.goto("/duels");
  await press("Elementals");
  await page.reload();
  await page.getByRole("link", { name: "Open a duel" }).click();
  await pick(page, common);
  const typed = { Stake: "1.5", Opponent: bob.address, "Might cap": "none" };
  for (const [label, value] of Object.entries(typed)) await page.getByLabel(label).fill(value);
  await page.getByLabel("Tier cap").selectOption("common");
  await page.getByLabel("Open for").selectOption("600");

  await page.reload();
  for (const { address } of [bob, alice]) {
    await page.getByRole("combobox", { name: "Account" }).selectOption(address);
    await assertFields(page, { ...typed, "Tier cap": "common", "Open for": "600" });
  }
  await page.getByText("This deck is legal").waitFor();
  await press("Open duel");
  await followLink("See the duel");
  const { stake, tier_cap, opponent } = await dev.call(`/play${new URL(page.url()).pathname}`);
  assert.deepEqual([stake, tier_cap, opponent], [`${(3n * TOKEN) / 2n}`, "common", bob.address]);

  await page.getByText("You challenge bob").waitFor();
  await press("Cancel duel");
  assert.equal(await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).count(), 0);
  await press("Keep it open");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.goBack();
  await assertFields(page, { Stake: "0", Opponent: "", "Tier cap": "" });
});

test("a match's form takes up an earlier release's draft, and keeps its window", async (t) => {
  const { page } = await player(t, "alice");
  await page.addInitScript(
    (key) => (sessionStorage[key] = "4"),
    `chimera.draft.match.${alice.address}.stake`,
  );
  await page.goto("/matches/new");
  await page.getByLabel("Window").selectOption("1 h");
  await page.getByLabel("Might cap").fill("none");
  await page.reload();
  await assertFields(page, { Stake: "4", Window: "3600", "Might cap": "none" });
});

test("cards above a cap are counted, and wrong input gets a plain sentence", async (t) => {
  const { page, press } = await player(t, "alice");
  const { items } = await dev.call(`/v1/cards?owner=${alice.address}&set=elemental&limit=200`);
  const commons = items.filter((/** @type {any} */ { tier }) => tier === "common").length;
  const hidden = (/** @type {number} */ cards, /** @type {string} */ cap) =>
    page.getByText(new RegExp(`^${cards} cards? of yours \\w+ hidden for being above the ${cap}`)).waitFor();
  await page.goto("/duels/new?set=elemental");
  await pick(page, common);
  await page.getByLabel("Tier cap").selectOption("common");
  await hidden(items.length - commons, "tier cap, which is Common");
  await page.getByLabel("Might cap").fill("0");
  await hidden(commons, "might cap, which is 0");

  await page.getByLabel("Might cap").fill("");
  await page.getByText("This deck is legal").waitFor();
  for (const [label, problem] of [
    ["Might cap", "A might cap is a whole number"],
    ["Opponent", "That is not an address"],
    ["Stake", "“lots” is not an amount"],
  ]) {
    await page.getByLabel(label).fill("lots");
    await press("Open duel");
    assert.doesNotMatch(await page.getByRole("alert").getByText(problem).innerText(), /`/);
  }
  for (const [kind, problem] of [
    ["deck", /^That is not a deck\. Write its cards' ids, as in \S+$/],
    ["account", /^That is not an address\./],
  ]) {
    await page.getByLabel("Try it against").selectOption(`${kind}`);
    await page.getByRole("textbox", { name: /^Rival's/ }).fill("lots");
    await page.keyboard.press("Enter");
    await page.getByRole("region", { name: "Your rival" }).getByText(problem).waitFor();
  }
});

test("on a phone, the reason that a deck is illegal is on the screen while picking", async (t) => {
  const { page } = await player(t, "alice");
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("/duels/new?set=natomon");
  await pick(page, ...fire);
  const reason = page.getByText("share an element");
  for (const block of /** @type {const} */ (["start", "center"])) {
    const shelf = page.getByRole("heading", { name: "Your monsters" });
    await shelf.evaluate((heading, block) => heading.scrollIntoView({ block }), block);
    const box = await reason.boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 720, JSON.stringify(box));
  }
});

test("a result takes the focus, is told from the reader's side, and keeps the rating that it led to", async (t) => {
  const visits = [await player(t, "alice"), await player(t, "bob")];
  const id = await openDuel(dev, "alice", "gabimon", `${hers}`, { stake: `${2n * TOKEN}` });
  for (const { page } of visits) await page.goto(`/duels/${id}`);
  await visits[0].page.getByRole("heading", { name: "Waiting for a rival" }).waitFor();
  await visits[1].page.getByText("simulated fights against the deck of alice").waitFor();
  await visits[1].press("Accept duel");
  const { winner } = await fought(id);
  for (const [side, { page, press }] of visits.entries()) {
    await press("Skip to the result");
    await resultOn(page).and(page.locator(":focus")).waitFor();
    const told =
      side === winner
        ? /You won!.*You won their stake of 2 DEV.*You were paid 4 DEV/s
        : /You lost your stake of 2 DEV/;
    assert.match(await resultOn(page).innerText(), told);
    assert.doesNotMatch(await page.innerText("main"), /the opener/i);
  }

  await foughtDuel();
  const { page, press } = visits[winner];
  await page.reload();
  await press("Skip to the result");
  for (const text of ["+16 rating, to 1516", "−16 rating, to 1484", /^Your record against \w+: \d won/])
    await resultOn(page).getByText(text).waitFor();
  assert.equal(await resultOn(page).and(page.locator(":focus")).count(), 0);
});

test("a rematch that the rival has offered is accepted, and its changed terms are marked", async (t) => {
  const [first, second] = [await player(t, "alice"), await player(t, "bob")];
  const { id } = await foughtDuel();
  for (const { page, press } of [first, second]) {
    await page.goto(`/duels/${id}`);
    await press("Skip to the result");
  }
  const form = await second.newTab();
  await form.page.goto((await second.page.getByRole("link", { name: "Rematch" }).getAttribute("href")) ?? "");
  await assertFields(form.page, { Stake: "2", Opponent: alice.address });

  await first.page.getByRole("link", { name: "Rematch" }).click();
  await first.page.getByLabel("Stake").fill("3");
  await first.page.reload();
  await first.page.getByText("This deck is legal").waitFor();
  await first.press("Open duel");
  await form.page.getByRole("link", { name: "Accept their rematch" }).waitFor();
  await second.page.getByRole("link", { name: "Accept their rematch" }).click();
  await second.page
    .getByText(`The terms have changed since Duel #${id}. Stake: 3 DEV (was 2 DEV).`)
    .waitFor();
  await second.page.getByText("This deck is legal").waitFor();
  await second.press("Accept duel");
  await fought(id + 1);
});

test("a contest that the index still lists as open is not offered as its own rematch", async (t) => {
  const { page, press } = await player(t, "bob");
  const duel = await foughtDuel();
  const stale = { ...duel, status: "open", accepter: null, deadline: Date.now() + 3_600_000 };
  const OFFERS = /\/v1\/duels\?.*status=open/;
  await page.route(OFFERS, (route) => route.fulfill({ json: { items: [stale], next: null } }));
  const listed = page.waitForResponse(OFFERS);
  await page.goto(`/duels/${duel.id}`);
  await press("Skip to the result");
  await listed;
  await page.waitForTimeout(300);
  await resultOn(page).getByRole("link", { name: "Rematch", exact: true }).waitFor();
});

test("offers that cross lead to the older one, and a changed window is marked", async (t) => {
  const { page } = await player(t, "bob");
  let keys = 10;
  const seat = (/** @type {number} */ card) => ({ deck: `${card}`, key: `0x${`${keys++}`.repeat(20)}` });
  const terms = { type: "open_match", stake: "0", lifetime: 600, might_cap: "none", window: 300 };
  async function offer(/** @type {string} */ name, /** @type {object} */ own) {
    await keeperless(dev).send(name, { ...terms, ...own });
    return (await dev.call("/v1/matches?limit=1")).items[0].id;
  }
  const played = await offer("alice", seat(fire[0]));
  await dev.send("bob", { type: "accept_match", id: played, ...seat(monster) });
  const older = await offer("alice", { ...seat(fire[0]), opponent: bob.address, window: 120 });
  const newer = await offer("bob", { ...seat(monster), opponent: alice.address });

  await page.goto(`/matches/${newer}`);
  await page.getByText(`Match #${older}, which alice offered, has crossed with this one.`).waitFor();
  await page.getByRole("link", { name: `Go to match #${older}` }).click();
  await page
    .getByText(`Match #${newer}, which you offered, has crossed with this one. Play this one`)
    .waitFor();
  assert.equal(await page.locator("mark").innerText(), "Window: 2 min");
});

test("at the Hub's pace, an offer joins another's lobby once included, and leaves it once accepted", async (t) => {
  const { page } = await player(t, "charlie");
  await page.goto("/duels?set=gabimon");
  const open = page.getByRole("region", { name: "Open duels" });
  await open.getByText("Nobody is waiting").waitFor();
  const id = (await dev.call("/v1/duels?limit=1")).items[0].id + 1;
  await dev.rpc("dev_setPace", ...HUB_PACE_MS);
  const opening = { type: "open_duel", set: "gabimon", stake: "0", lifetime: 600 };
  const sent = [dev.send("alice", { ...opening, deck: `${hers}` })];
  const ticket = (/** @type {number} */ duel) =>
    open.getByRole("listitem").filter({ hasText: `Duel #${duel}` });
  await ticket(id).getByText("Not final yet").waitFor();

  sent.push(dev.send("bob", { type: "accept_duel", duel: id, deck: `${his}` }));
  await ticket(id).waitFor({ state: "detached" });
  sent.push(dev.send("bob", { ...opening, deck: `${his}` }));
  await ticket(id + 1)
    .getByText("Not final yet")
    .waitFor();
  assert.ok((await dev.call(`/v1/duels/${id}`)).error);

  await dev.rpc("dev_setPace", 0, 0);
  await dev.rpc("engine_createBlock", true, true, null);
  await Promise.all(sent);
  await page.getByText("Not final yet").first().waitFor({ state: "detached" });
  assert.deepEqual(await open.getByRole("heading", { level: 3 }).allInnerTexts(), [`Duel #${id + 1}`]);
});
