// No deck is sealed that can't be revealed, and an opener is told when one has become so.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { holdChain, meter } from "../support/chain.js";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";
import { anyCommitment, seal } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { acceptDuel, acquire, cardsOf, openDuel, pick, storeSecret } from "./scenes.js";

const LEAST_DURABILITY = 50;
const CARD_LISTS = /\/v1\/cards\?/;

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const ITEM = /** @type {const} */ ({ set: "natomon", min_durability_left: "1" });
const fire = await acquire(seeded, "alice", { set: "natomon", element: "fire", min_slots: "1" }, 5);
const [water] = await acquire(seeded, "alice", { set: "natomon", element: "water" });
const [alicesItem] = await acquire(seeded, "alice", ITEM);
const [answer] = await acquire(seeded, "bob", { set: "natomon", kind: "monster" });
const [rare] = await acquire(seeded, "charlie", { set: "elemental", tier: "rare" });
const [monster] = await acquire(seeded, "eve", { set: "natomon", min_slots: "1" });
const [wornItem] = await acquire(seeded, "eve", { ...ITEM, max_durability_left: `${LEAST_DURABILITY}` });
// This leaves the item one fight. The challenges share one round, which makes them quick to settle.
for (let left = LEAST_DURABILITY; left > 1; left--)
  await seeded.send("eve", { type: "challenge", deck: `${monster}+${wornItem}` });
const dev = await seeded.thaw();
after(dev.stop);
await until(async () => (await dev.call("/play/status")).queue.waiting === 0, "the challenges");
await dev.indexed(`/v1/cards/${wornItem}`, ({ durability_left }) => durability_left === 1);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
async function player(t, name, faults = false) {
  const visit = await devPlayer(t, browser, dev, name, { faults });
  /** @param {string | RegExp} text */
  const refusal = (text) => visit.page.getByRole("alert").getByText(text).waitFor();
  return { ...visit, refusal, usage: await meter(dev, dev.accounts[name].ss58) };
}

/**
 * The ids of the cards in a list that are marked as at fault.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
async function blamed(page, name) {
  const marked = page.getByRole("list", { name }).getByRole("listitem").filter({ hasText: "At fault" });
  return (await marked.allInnerTexts()).map((text) => Number(/#(\d+)/.exec(text)?.[1]));
}

/**
 * Alice's page of a duel that she opened with this deck, and that Bob has accepted.
 * @param {Awaited<ReturnType<typeof player>>} visit
 * @param {string} deck
 */
async function acceptedDuel({ page }, deck) {
  const opened = await openDuel(dev, "alice", "natomon", deck);
  await acceptDuel(dev, "bob", opened.duel, `${answer}`);
  await storeSecret(page, opened);
  return opened.duel;
}

/**
 * @param {number} id
 * @param {string} from
 * @param {string} to
 */
async function give(id, from, to) {
  const { address } = dev.accounts[to];
  await dev.send(from, { type: "transfer", id, to: address });
  await dev.indexed(`/v1/cards/${id}`, ({ owner }) => owner === address);
}

test("five Fire monsters can't be staked, and the cards at fault are named and marked", async (t) => {
  const { page, press, refusal, usage } = await player(t, "alice");
  await page.goto("/duels/new?set=natomon");
  await pick(page, ...fire);
  await press("Open duel");
  await refusal(`no room for #${fire[3]} and #${fire[4]}`);
  assert.deepEqual(await blamed(page, "Chosen cards"), fire.slice(3));
  assert.equal(await page.getByRole("checkbox").count(), 0);

  await pick(page, ...fire.slice(2));
  await page.getByText(new RegExp(`#${fire[0]} .* and #${fire[1]} .* share an element`)).waitFor();
  assert.deepEqual(await blamed(page, "Chosen cards"), fire.slice(0, 2));
  await pick(page, fire[1]);
  await page.getByText("This deck is legal").waitFor();
  assert.equal((await usage()).transactions, 0);
});

test("a Rare Elemental can't be staked under a cap that is lowered while the cards reload", async (t) => {
  const { page, press, refusal, usage } = await player(t, "charlie");
  await page.goto("/duels/new?set=elemental");
  await pick(page, rare);
  await page.route(CARD_LISTS, () => {});
  await page.getByLabel("Tier cap").selectOption("common");
  await press("Open duel");
  await refusal(new RegExp(`#${rare} .* is above the duel's cap`));
  assert.deepEqual(await blamed(page, "Chosen cards"), [rare]);
  assert.equal((await usage()).transactions, 0);
});

test("a card that is sold while a warning is open is not sealed", async (t) => {
  const [id] = await dev.mint("dave", "gabimon");
  const price = `${10n ** 18n}`;
  await dev.send("dave", { type: "offer", id, price });
  await dev.indexed(`/v1/cards/${id}`, (card) => card.price);
  const { page, press, refusal, usage } = await player(t, "dave");
  await page.goto("/duels/new?set=gabimon");
  await pick(page, id);
  await press("Open duel");
  await page.getByRole("dialog").getByText(`Card #${id} is for sale`).waitFor();
  await dev.send("eve", { type: "buy", id, price, prize: "0", wear: 0 });
  await dev.indexed(`/v1/cards/${id}`, ({ owner }) => owner === dev.accounts.eve.address);
  await press("Open anyway");
  await refusal(`Card #${id} is not yours`);
  assert.equal((await usage()).transactions, 0);
  assert.ok(!(await page.evaluate(() => Object.keys(localStorage).join())).includes("secret"));
});

test("an item with one fight left is not sealed twice without a warning", async (t) => {
  const { page, press, tray, trayShows } = await player(t, "eve");
  const warning = page.getByRole("dialog").getByText(`This would wear out item #${wornItem}`);
  const chain = await holdChain(t, dev);
  await page.goto("/duels/new?set=natomon");
  await pick(page, monster, wornItem);
  await press("Open duel");
  await trayShows(/^Sent\./);
  await press("Open duel");
  assert.match(await warning.innerText(), /the duel that you are opening/);
  await press("Cancel");

  await chain.release();
  const href = await tray.getByRole("link", { name: "See the duel" }).getAttribute("href");
  await press("Open duel");
  assert.match(await warning.innerText(), new RegExp(`duel ${href?.split("/").pop()}\\.`));
});

test("an item whose last fight is on its way is not sealed, though the index has not heard", async (t) => {
  const { page, press, refusal, trayShows, usage } = await player(t, "eve");
  await holdChain(t, dev);
  await page.goto("/decks");
  await pick(page, monster, wornItem);
  await press("Challenge wild monsters");
  await press("Pay and fight");
  await trayShows(/^Sent\./);
  await page.getByRole("link", { name: "Duel with this deck" }).click();
  await page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await press("Open duel");
  await refusal(new RegExp(`#${wornItem} .* has no durability left`));
  assert.equal((await usage()).transactions, 1);
});

test("with the index down, opening a duel says what could not be checked", async (t) => {
  const { page, press, usage } = await player(t, "alice", true);
  await storeSecret(page, seal(dev, "alice", "natomon", `${fire[0]}`));
  await page.goto("/duels/new?set=natomon");
  await pick(page, fire[0]);
  await page.route(/\/v1\/|\/ready/, (route) => route.abort());
  await press("Open duel");
  await page.getByText("Your duels can't be read just now").waitFor();
  await press("Open anyway");
  await page.getByText("checked against an old list of your cards").waitFor();
  assert.equal((await usage()).transactions, 0);
});

test("an opener sees what was sealed, and why it can never be revealed", async (t) => {
  const visit = await player(t, "alice");
  const { page } = visit;
  await page.goto(`/duels/${await acceptedDuel(visit, fire.join())}`);
  await page
    .getByText(new RegExp(`no room for #${fire[3]} and #${fire[4]}.*can never be revealed`))
    .waitFor();
  assert.equal(await page.getByRole("list", { name: "Sealed cards" }).getByRole("listitem").count(), 5);
  assert.deepEqual(await blamed(page, "Sealed cards"), fire.slice(3));
  assert.equal(await page.getByRole("button", { name: "Reveal and fight" }).count(), 0);
  assert.doesNotMatch(await page.innerText("main"), /Leave some out/);
});

test("a sealed card that seems to be gone is named, and the reveal may still be tried", async (t) => {
  const visit = await player(t, "alice");
  const { page, press } = visit;
  const duel = await acceptedDuel(visit, `${fire[0]}`);
  await give(fire[0], "alice", "bob");
  // The index goes on saying this after the card is back.
  const json = { items: await cardsOf(dev, "alice", { set: "natomon" }), next: null };
  await page.route(CARD_LISTS, (route) => route.fulfill({ json }));
  await give(fire[0], "bob", "alice");
  await page.goto(`/duels/${duel}`);
  await page.getByText(`Card #${fire[0]} is not yours. Unless you get it back`).waitFor();
  await press("Reveal and fight");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});

test("a deck that can't be checked is revealed all the same", async (t) => {
  const visit = await player(t, "alice", true);
  const { page, press } = visit;
  const duel = await acceptedDuel(visit, `${fire[1]}`);
  await page.route(/\/v1\/(cards|duels)\?|art_bg\.wasm/, (route) => route.abort());
  await page.goto(`/duels/${duel}`);
  await page.getByText("this deck is not checked").waitFor();
  await press("Reveal and fight");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});

test("another duel's secret is refused, and the right one is read as Windows saves it", async (t) => {
  const { page, press, refusal } = await player(t, "alice");
  const wanted = await openDuel(dev, "alice", "natomon", `${fire[0]}`);
  const other = await openDuel(dev, "alice", "natomon", `${fire[0]}`);
  /** @param {Buffer} buffer */
  async function offer(buffer) {
    await page.getByLabel("Secret file").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
    await press("Import");
  }

  await page.goto(`/duels/${wanted.duel}`);
  await press("Import secret");
  await offer(Buffer.from(JSON.stringify(other.secret)));
  await refusal(`the secret of duel ${other.duel}, not of duel ${wanted.duel}`);
  await offer(Buffer.from("{}"));
  await refusal("is not a duel's secret");
  await offer(Buffer.from(`\ufeff${JSON.stringify(wanted.secret)}\r\n`, "utf16le"));
  await page.getByRole("button", { name: "Export secret" }).waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a deck with an item and tactics, as release 1 sealed and stored it, is shown and revealed", async (t) => {
  const { page, press } = await player(t, "alice");
  const [opener, salt] = [dev.accounts.alice.address, anyCommitment()];
  // These are that release's bytes, so that the wasm is not tested against itself.
  const id = (/** @type {number} */ card) => [0, 8, 16, 24].map((shift) => (card >>> shift) & 0xff);
  const sealed = `0x${createHash("sha256")
    .update([dev.contract, opener, salt].map((hex) => hex.slice(2)).join(""), "hex")
    .update(Buffer.from([8, ...id(fire[2]), 4, ...id(alicesItem), 2, ...id(water), 0, 0]))
    .digest("hex")}`;
  const deck = `${fire[2]}+${alicesItem}:best,${water}:first`;
  const secret = { version: 1, contract: dev.contract, opener, set: "natomon", deck, salt, duel: null };
  const terms = { set: "natomon", commitment: sealed, stake: "0", lifetime: 600 };
  const { duel } = await dev.send("alice", { type: "open_duel", ...terms });
  await acceptDuel(dev, "bob", duel, `${answer}`);

  await storeSecret(page, { sealed, secret });
  await page.goto(`/duels/${duel}`);
  await page.getByRole("list", { name: "Sealed cards" }).getByText(`Held by #${fire[2]}`).waitFor();
  await press("Reveal and fight");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});

test("rules that don't load are explained and tried again, and hold back no secret", async (t) => {
  const { page, press, refusal } = await player(t, "alice", true);
  const stored = seal(dev, "alice", "natomon", `${fire[0]}`);
  await storeSecret(page, stored);
  await page.route("**/play_bg.wasm", (route) => route.abort());
  await page.goto("/decks");
  await refusal("The game's rules could not be loaded");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  const download = page.waitForEvent("download");
  await press(`Export ${stored.sealed.slice(0, 6)}…${stored.sealed.slice(-4)}`);
  assert.deepEqual(JSON.parse(await readFile(await (await download).path(), "utf8")), stored.secret);
  await page.unroute("**/play_bg.wasm");
  await page.getByRole("heading", { name: "Your monsters" }).waitFor();
});
