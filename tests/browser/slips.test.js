// Slips that must lose nothing, and pages that must say what is so.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { keeperless } from "../support/keeperless.js";
import { startSeeded } from "../support/seeded.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { acquire, acquireCommons, cardsOf, pick } from "./scenes.js";

const MISTYPED = "0x664d30B74a1876D8f846A00E56916129229cd1b6";
const TOKEN = 10n ** 18n;

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const [fire, twin] = await acquireCommons(seeded, "bob", "fire", 2);
const [water] = await acquireCommons(seeded, "bob", "water");
const dev = await seeded.thaw();
after(dev.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
const player = (t, name) => devPlayer(t, browser, dev, name, { faults: true });

test("a card goes neither to a mistyped address nor to its owner", async (t) => {
  const { page, press } = await player(t, "alice");
  const [id] = await dev.mint("alice", "gabimon");
  const card = await dev.call(`/v1/cards/${id}`);
  await page.goto(`/cards/${id}`);
  await page.getByRole("region", { name: "Stats" }).getByText(card.species_name, { exact: true }).waitFor();
  await press("Transfer");
  const problem = page.getByRole("dialog").getByRole("alert");
  for (const [to, cause] of [
    [MISTYPED, "typo"],
    [card.owner, "already belongs"],
  ]) {
    await page.getByLabel("Recipient").fill(to);
    assert.equal(await problem.count(), 0, "a complaint ends with its cause");
    await press("Send card");
    await problem.getByText(cause).waitFor();
  }
  const action = { type: "transfer", id, to: MISTYPED };
  const { error } = await dev.call("/play/quote", { account: dev.accounts.alice.ss58, action });
  assert.match(error.message, /^That address has a typo/);
});

test("an error takes its own clicks, links to the faucet, and stays on its page", async (t) => {
  const { page, press } = await player(t, "alice");
  const error = { code: "insufficient_funds", message: "Try https://faucet.polkadot.io. <b>Not markup</b>" };
  await page.route("**/play/dev/sign", (route) => route.fulfill({ status: 422, json: { error } }));
  await page.goto("/mint");
  await press("Mint Gabimon");
  const alert = page.getByRole("alert").filter({ hasText: "<b>Not markup</b>" });
  // Each fails if anything else would get the click.
  await alert.getByRole("link", { name: "https://faucet.polkadot.io" }).click({ trial: true });
  await alert.click({ position: { x: 6, y: 6 } });
  await page.getByRole("navigation").getByRole("link", { name: "Rules" }).click();
  assert.equal(await alert.count(), 0);
});

test("the forge says what may come out, and refuses what the rules would", async (t) => {
  const { page, press } = await player(t, "bob");
  await dev.send("bob", { type: "offer", id: water, price: `${TOKEN}` });
  await page.goto("/forge");
  const fuse = page.getByRole("button", { name: "Fuse", exact: true });
  await pick(page, fire, twin, water);
  await page.getByRole("alert").getByText("Put one back first").waitFor();
  await page.getByText(`different primary elements, but #${fire} is fire and #${twin} is fire`).waitFor();
  assert.ok(await fuse.isDisabled());

  await pick(page, twin, water);
  await page.getByText(`common (50%) or uncommon (50%). Its primary element is fire, as #${fire}`).waitFor();
  await page.getByText(`#${water} is on sale`).waitFor();
  await fuse.click();
  await press("Burn them");
  const { became } = await dev.indexed(`/v1/cards/${fire}`, (card) => card.became);
  await page.goto(`/cards/${became}`);
  await page.getByRole("region", { name: "History" }).getByText("forged").waitFor();
});

test("a refused purchase can't be paid again, and a sale is told once", async (t) => {
  const { page, press } = await player(t, "charlie");
  const [id] = await dev.mint("dave", "elemental");
  const offer = (/** @type {bigint} */ price) => dev.send("dave", { type: "offer", id, price: `${price}` });
  await offer(TOKEN);
  await page.goto(`/cards/${id}`);
  await press("Buy");
  await offer(TOKEN / 100_000n);
  await press("Pay");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("alert").waitFor();
  await page.getByRole("region", { name: "Ownership" }).getByText("0.00001 DEV", { exact: true }).waitFor();

  await press("Buy");
  await press("Pay");
  const history = page.getByRole("region", { name: "History" });
  await history.getByText("bought").waitFor();
  assert.doesNotMatch(await history.innerText(), /passed/);
  await page.getByRole("button", { name: "Transfer" }).waitFor();
  assert.ok(await page.evaluate(() => document.querySelector("main")?.contains(document.activeElement)));
});

test("a won challenge names the new levels, and the card's picture follows", async (t) => {
  // The seed decides which challenge is the first that Eve wins.
  const dev = await startSeeded();
  const { page, press } = await devPlayer(t, browser, dev, "eve");
  t.after(dev.stop);
  await acquire(dev, "eve", { set: "natomon", kind: "monster" }, 10);
  const [{ id }] = await cardsOf(dev, "eve", { kind: "monster", max_level: "90", sort: "-fame" });
  await page.goto(`/cards/${id}`);
  await page.locator(".showcase img").waitFor();
  let won;
  while (!won) {
    const { request } = await dev.send("eve", { type: "challenge", deck: `${id}` });
    await keeperless(dev).settle();
    if ((await dev.call(`/v1/challenges/${request}`)).winner === 0) won = request;
  }
  const { level } = await dev.call(`/v1/cards/${id}`);
  await page.locator(`.showcase img[src$="?v=${level}"]`).waitFor();
  await page.goto(`/challenges/${won}`);
  await press("Skip to the result");
  await page.getByText(`#${id} rises to level ${level}.`).waitFor();
});

test("a draft outlasts a reload, and a duel says whom it waits for and who is paid", async (t) => {
  const [dave, eve, other] = [await player(t, "dave"), await player(t, "eve"), await player(t, "alice")];
  const [[his], [hers]] = await Promise.all([dev.mint("dave", "gabimon"), dev.mint("eve", "gabimon")]);
  await dave.page.goto("/duels/new?set=elemental");
  await dave.page.getByLabel("Stake").fill("2.5");
  await dave.page.getByLabel("Opponent").fill(dev.accounts.eve.address);
  await dave.press("Gabimon");
  await pick(dave.page, his);
  await dave.page.reload();
  await dave.page.getByRole("list", { name: "Chosen cards" }).getByText(`#${his}`).waitFor();
  await dave.press("Open duel");
  await dave.followLink("See the duel");
  const path = new URL(dave.page.url()).pathname;
  await other.page.goto(path);
  await other.page.getByRole("heading", { name: "Waiting for eve" }).waitFor();

  await eve.page.setViewportSize({ width: 390, height: 700 });
  await eve.page.goto(path);
  await eve.page.getByRole("list", { name: "Chosen cards" }).getByText(`#${hers}`).waitFor();
  await eve.press("Accept duel");
  const { winner } = await dev.indexed(`/v1${path}`, ({ status }) => status === "fought");
  await eve.page.getByRole("region", { name: "Replay" }).waitFor();
  assert.equal(await eve.page.evaluate(() => scrollY), 0);
  for (const [side, { page, press }] of [dave, eve].entries()) {
    await press("Skip to the result");
    await page.getByText(`${side === winner ? "You were" : "Was"} paid 5 DEV`).waitFor();
    assert.equal(
      await page.getByRole("link", { name: "Withdraw your credit" }).count(),
      Number(side === winner),
    );
  }
  await dave.page.goto("/duels/new");
  assert.equal(await dave.page.getByLabel("Stake").inputValue(), "0");
});

test("a wallet's long name leaves a phone's page its width", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site, { phone: true });
  await installExtension(page, "//Ferdie", { name: "W".repeat(80) });
  await dev.mint("ferdie", "gabimon");
  await page.goto("/mint");
  await press("Connect wallet");
  await page.getByRole("option", { name: /^WWW/, selected: true }).waitFor({ state: "attached" });
  await page.getByRole("link", { name: "My cards" }).click();
  await page.getByRole("region", { name: "Activity" }).getByText("minted").waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
});

test("under another site's path, the page says that it needs a host of its own", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { faults: true, direct: true });
  const notice = page.getByText("needs a host of its own");
  await page.goto("/rules");
  assert.ok(await notice.isHidden());
  await page.route("**/assets/**", (route) => route.abort());
  await page.goto("/chimera/");
  assert.ok(await notice.isVisible());
});

test("a tournament offers to follow each of a player's 220 entrants", async (t) => {
  const { page } = await player(t, "charlie");
  const pack = { type: "mint", set: "gabimon", count: 20 };
  for (let entrants = 20; entrants < 220; entrants += 20) await dev.send("charlie", pack);
  const { request } = await dev.send("charlie", pack);
  await dev.settled(request);
  await dev.send("charlie", { type: "sponsor", amount: `${10n * TOKEN}` });
  await dev.rpc("dev_advanceClock", 3600);
  const { items } = await dev.indexed("/v1/tournaments", ({ items }) => items[0]?.request > request);
  await page.goto(`/tournaments/${items[0].id}`);
  const options = page.getByLabel("Or one of yours").getByRole("option", { name: /#\d+$/ });
  await options.first().waitFor({ state: "attached" });
  assert.equal(await options.count(), 220);
});
