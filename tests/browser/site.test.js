import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { startSeeded } from "../support/seeded.js";
import { anyCommitment } from "../support/wasm.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { exportSecret, mint, mintDuelAndReplay, openDuel } from "./journey.js";
import { acquire, cardButton, pick } from "./scenes.js";

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const [monster] = await acquire(seeded, "ferdie", { set: "natomon", kind: "monster" });
const dev = await seeded.thaw();
after(dev.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name a development account
 */
const player = (t, name) => devPlayer(t, browser, dev, name);

test("two players mint, duel and watch the replay", (t) => mintDuelAndReplay(t, browser, dev));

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

  const [card] = await mint(dev, visit, "Elemental", 1);
  assert.equal(card.owner, dev.accounts.charlie.address);
  const { id } = await openDuel(dev, visit, card);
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
  const { id, file } = await openDuel(dev, eve, { id: hers, set: "elemental" });
  await dev.send("dave", { type: "accept_duel", duel: id, deck: `${his}` });

  const chimera = (/** @type {string[]} */ ...words) =>
    promisify(execFile)(dev.binary, [...words, "--dir", dev.dir, "--as", "eve", "--json"]);
  await chimera("duel", "import", file);
  assert.match((await chimera("duel", "reveal", `${id}`)).stdout, /"status":"fought"/);
});

test("a secret outlives a lost answer, stays home until the acceptance, and moves to another browser", async (t) => {
  // The test calls one of this page's own modules.
  const first = await devPlayer(t, browser, dev, "eve", { direct: true });
  const second = await player(t, "eve");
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
  const { file, secret } = await exportSecret(dev, first);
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
  const { page, browseTo } = await player(t, "alice");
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
    await browseTo(`/${path}`);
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
  await openDuel(dev, visit, { id: monster, set: "natomon" });
  await page.getByRole("navigation").getByRole("link", { name: "Decks" }).click();
  await page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await press("Challenge wild monsters");
  await page.getByRole("dialog").getByText("keeps secret").waitFor();
  assert.ok(!traffic.join().includes('"deck"'));
  await press("Pay and fight");
  await followLink("See the result");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});
