import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { startDev, until } from "../support/dev.js";
import { anyCommitment } from "../support/wasm.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { acquire, cardButton, pick } from "./scenes.js";

const browser = await launch();
after(() => browser.close());
const dev = await startDev();
after(dev.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name a development account
 */
const player = (t, name) => devPlayer(t, browser, dev, name);

/**
 * Mints through the page, and gives the cards that it turns over.
 * @param {Awaited<ReturnType<typeof visitor>>} visit
 * @param {string} set
 * @param {number} count
 */
async function mint({ page, followLink }, set, count) {
  await page.getByRole("navigation").getByRole("link", { name: "Mint" }).click();
  const pack = page.getByRole("form", { name: set });
  await pack.getByLabel("How many").fill(`${count}`);
  await pack.getByRole("button", { name: "Mint" }).click();
  await followLink("See the result");
  const cards = page.getByRole("list", { name: "New cards" }).getByRole("link");
  await cards.first().waitFor();
  const links = await cards.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  return Promise.all(links.map((link) => dev.call(`/v1${link}`)));
}

/**
 * Opens a duel with one card, and gives the duel's id and its exported secret.
 * @param {Awaited<ReturnType<typeof visitor>>} visit
 * @param {{id: number, set: string}} card
 */
async function openDuel(visit, card) {
  const { page, press } = visit;
  await page.goto(`/duels/new?set=${card.set}`);
  await pick(page, card.id);
  await page.getByLabel("Stake").fill("0.5");
  await press("Open duel");
  await visit.followLink("See the duel");
  const exported = await exportSecret(visit);
  return { id: Number(page.url().split("/").pop()), ...exported };
}

/** @param {Awaited<ReturnType<typeof visitor>>} visit */
async function exportSecret({ page, press }) {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Export secret")]);
  const file = join(dev.dir, download.suggestedFilename());
  await download.saveAs(file);
  return { file, secret: JSON.parse(await readFile(file, "utf8")) };
}

test("two players mint, duel and watch the replay", async (t) => {
  const [alice, bob] = [await player(t, "alice"), await player(t, "bob")];
  const [hers, his] = [await mint(alice, "Natomon", 8), await mint(bob, "Natomon", 8)];
  assert.deepEqual(
    hers.map(({ owner }) => owner),
    Array(8).fill(dev.accounts.alice.address),
  );
  const [opening, answer] = [hers, his].map((cards) => cards.find(({ kind }) => kind === "monster"));

  const { id, secret } = await openDuel(alice, opening);
  assert.deepEqual([secret.duel, secret.opener], [id, dev.accounts.alice.address]);
  assert.equal(await alice.page.getByRole("button", { name: "Reveal" }).count(), 0);

  await bob.page.goto(`/duels/${id}`);
  await pick(bob.page, answer.id);
  await bob.press("Accept duel");

  // Alice's page was never reloaded, so the offer to reveal arrives live.
  await alice.page.getByRole("button", { name: "Reveal and fight" }).waitFor();
  const leaks = (/** @type {string} */ sent) =>
    sent.includes(secret.salt.slice(2)) || sent.includes('"deck"');
  assert.deepEqual(alice.traffic.filter(leaks), []);
  await alice.press("Reveal and fight");

  const duel = await dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");
  assert.equal(duel.stake, "500000000000000000");
  assert.deepEqual(
    duel.lineups.map((/** @type {any} */ [slot]) => slot.card.id),
    [opening.id, answer.id],
  );

  const winner = duel.winner === null ? /draw/ : new RegExp(`${["alice", "bob"][duel.winner]} wins`, "i");
  for (const { page, press } of [alice, bob]) {
    const replay = page.getByRole("region", { name: "Replay" });
    const step = replay.getByRole("slider", { name: "Step" });
    await press("Play");
    await until(async () => (await step.inputValue()) !== "0", "the replay to play by itself");
    await press("First step");
    await press("Next step");
    assert.equal(await step.inputValue(), "1");
    await step.press("End");
    assert.match(await replay.locator(".commentary").innerText(), winner);
  }
});

test("a wallet extension signs a mint, a duel and its reveal", async (t) => {
  const visit = await visitor(t, browser, dev.site);
  const { page, press } = visit;
  const wallet = await installExtension(page, "//Charlie");
  await page.goto("/mint");
  await press("Connect wallet");
  await page.getByRole("option", { name: "Wallet key", selected: true }).waitFor({ state: "attached" });

  wallet.refuses = true;
  await press("Mint Gabimon");
  await page.getByRole("alert").getByText("Nothing was sent").waitFor();
  wallet.refuses = false;

  const [card] = await mint(visit, "Elemental", 1);
  assert.equal(card.owner, dev.accounts.charlie.address);
  const { id } = await openDuel(visit, card);
  await dev.send("dave", { type: "accept_duel", duel: id, deck: `${await dev.mint("dave", "elemental")}` });
  await press("Reveal and fight");
  await dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");

  assert.deepEqual([wallet.signed, wallet.chains.length], [3, 1]);
  assert.deepEqual(
    visit.traffic.filter((sent) => sent.includes("/play/dev/")),
    [],
  );
});

test("the command line reveals a secret that the site exported", async (t) => {
  const eve = await player(t, "eve");
  const [[hers], [his]] = await Promise.all([dev.mint("eve", "elemental"), dev.mint("dave", "elemental")]);
  const { id, file } = await openDuel(eve, { id: hers, set: "elemental" });
  await dev.send("dave", { type: "accept_duel", duel: id, deck: `${his}` });

  const chimera = (/** @type {string[]} */ ...words) =>
    promisify(execFile)(dev.binary, [...words, "--dir", dev.dir, "--as", "eve", "--json"]);
  await chimera("duel", "import", file);
  assert.match((await chimera("duel", "reveal", `${id}`)).stdout, /"status":"fought"/);
});

test("a secret outlives a lost answer, stays home until the acceptance, and moves to another browser", async (t) => {
  const [first, second] = [await player(t, "eve"), await player(t, "eve")];
  const [[hers], [his]] = await Promise.all([dev.mint("eve", "elemental"), dev.mint("dave", "elemental")]);
  await first.page.route("**/play/follow", async (route) => {
    await route.fetch();
    await route.fulfill({ body: "cut sho" });
  });
  await first.page.goto("/duels/new?set=elemental");
  await pick(first.page, hers);
  await first.press("Open duel");
  await first.page.getByRole("alert").waitFor();

  const open = `/v1/duels?status=open&account=${dev.accounts.eve.address}`;
  const [{ id }] = (await dev.indexed(open, ({ items }) => items.length)).items;
  await first.page.goto(`/duels/${id}`);
  const { file, secret } = await exportSecret(first);
  assert.equal(secret.duel, id);
  const early = `import("/assets/secrets.js").then((it) => it.revealDuel(${id})).catch(({ code }) => code)`;
  assert.equal(await first.page.evaluate(early), "not_accepted");
  assert.ok(!first.traffic.join().includes(secret.salt.slice(2)));

  await dev.send("dave", { type: "accept_duel", duel: id, deck: `${his}` });
  await second.page.goto(`/duels/${id}`);
  await second.press("Import secret");
  await second.page.getByLabel("Secret file").setInputFiles(file);
  await second.press("Import");
  await second.press("Reveal and fight");
  await dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");
});

test("a champion's owner claims the prize and withdraws it", async (t) => {
  const { page, press } = await player(t, "bob");
  const { address } = dev.accounts.bob;
  await dev.mint("bob", "gabimon", 2);
  await page.goto("/tournaments");
  await press("Sponsor the pot");
  await page.getByLabel("Amount").fill("25");
  await press("Sponsor");
  const { items } = await dev.indexed(
    `/v1/cards?owner=${address}&has_prize=true`,
    (list) => list.items.length,
  );

  await page.goto(`/cards/${items[0].id}`);
  await press("Claim prize");
  await dev.indexed(`/v1/accounts/${address}`, ({ credit }) => BigInt(credit) >= BigInt(items[0].prize));
  await page.getByRole("link", { name: "My cards" }).click();
  await press("Withdraw");
  await dev.indexed(`/v1/accounts/${address}`, ({ credit }) => credit === "0");
});

test("every kind of page fits a phone", async (t) => {
  const { page } = await player(t, "alice");
  await page.setViewportSize({ width: 360, height: 740 });
  const [card] = await dev.mint("alice", "natomon");
  const lists = [
    "cards",
    "sell",
    "mint",
    "decks",
    "duels",
    "duels/new",
    "forge",
    "tournaments",
    "leaderboard",
    "stats",
  ];
  const { items: duels } = await dev.call("/v1/duels?limit=1");
  const { items: tournaments } = await dev.call("/v1/tournaments?limit=1");
  const details = [
    `cards/${card}`,
    `accounts/${dev.accounts.alice.address}`,
    ...duels.map((/** @type {any} */ { id }) => `duels/${id}`),
    ...tournaments.map((/** @type {any} */ { id }) => `tournaments/${id}`),
  ];
  const tooWide = [];
  for (const path of ["", ...lists, ...details]) {
    await page.goto(`/${path}`);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await page.waitForFunction(() => !document.querySelector(".loading"));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) tooWide.push(path);
  }
  assert.deepEqual(tooWide, []);
});

test("no request names a sealed deck, not even from the page of someone else's duel", async (t) => {
  const visit = await player(t, "dave");
  const { page, press, traffic, followLink } = visit;
  const [sealed, other] = await dev.mint("dave", "gabimon", 2);
  const terms = { set: "gabimon", commitment: anyCommitment(), stake: "0", lifetime: 600 };
  const { duel } = await dev.send("eve", { type: "open_duel", ...terms });
  await page.goto("/duels/new?set=gabimon");
  await cardButton(page, sealed).waitFor();
  await page.waitForFunction(() => [...document.images].every(({ complete }) => complete));
  traffic.length = 0;
  await pick(page, sealed);
  await press("Open duel");
  await followLink("See the duel");

  // Links keep the page's drafts, which a new address would clear.
  await page.getByRole("navigation").getByRole("link", { name: "Duels" }).click();
  await page.getByRole("link", { name: `Duel #${duel}`, exact: true }).click();
  await cardButton(page, sealed, false).waitFor();
  const names = (/** @type {number} */ id) => traffic.filter((sent) => sent.includes(`/cards/${id}/`)).length;
  assert.equal(names(sealed), names(other));
  assert.deepEqual(
    traffic.filter((sent) => sent.includes('"deck"')),
    [],
  );
});

test("a challenge is priced without naming the cards of a sealed deck, and is then fought", async (t) => {
  const visit = await player(t, "ferdie");
  const { page, press, traffic, followLink } = visit;
  const [monster] = await acquire(dev, "ferdie", { set: "natomon", kind: "monster" });
  await openDuel(visit, { id: monster, set: "natomon" });
  await page.getByRole("navigation").getByRole("link", { name: "Decks" }).click();
  await page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await press("Challenge wild monsters");
  await page.getByRole("dialog").getByText("keeps secret").waitFor();
  assert.ok(!traffic.join().includes('"deck"'));
  await press("Pay and fight");
  await followLink("See the result");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});
