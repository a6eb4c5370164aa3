// Opening and accepting a duel: legal decks, might and its cap, squads, and stakes that would be given away.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { meter } from "../support/chain.js";
import { startSeeded } from "../support/seeded.js";
import { deckMight } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { acquire, openDuel, pick } from "./scenes.js";

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const fire = await acquire(seeded, "alice", { set: "natomon", kind: "monster", element: "fire" }, 5);
await acquire(seeded, "bob", { set: "natomon", kind: "monster" }, 10);
const [rare] = await acquire(seeded, "charlie", { set: "elemental", tier: "rare" });
const squad = await acquire(seeded, "charlie", { set: "elemental", tier: "common" }, 3);
await seeded.mint("dave", "elemental", 4);
await seeded.mint("eve", "elemental", 2);
const [gabimon] = await seeded.mint("eve", "gabimon");
const dev = await seeded.thaw();
after(dev.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
async function player(t, name, faults = false) {
  const visit = await devPlayer(t, browser, dev, name, { faults });
  const { page, press, followLink } = visit;
  /** @param {string | RegExp} text */
  const refusal = (text) => page.getByRole("alert").getByText(text).waitFor();
  const chosen = page.getByRole("list", { name: "Chosen cards" }).getByRole("listitem");
  /** The ids of the chosen cards that are marked as at fault. */
  const blamed = async () =>
    (await chosen.filter({ hasText: "At fault" }).allInnerTexts()).map((text) =>
      Number(/#(\d+)/.exec(text)?.[1]),
    );
  const might = async () =>
    Number((await page.getByText(/^Its might is/).innerText()).match(/[\d,]+/)?.[0].replaceAll(",", ""));
  /** Opens the duel that the form describes, and gives it as the chain has it. */
  async function open() {
    await press("Open duel");
    await followLink("See the duel");
    await page.getByRole("heading", { name: /^Waiting for/ }).waitFor();
    // Otherwise the next opening could follow this one's link.
    await visit.tray.waitFor({ state: "hidden" });
    return dev.call(`/play${new URL(page.url()).pathname}`);
  }
  return { ...visit, refusal, chosen, blamed, might, open, usage: await meter(dev, dev.accounts[name].ss58) };
}

test("five Fire monsters can't be staked, and the cards at fault are named and marked", async (t) => {
  const { page, press, refusal, blamed, usage } = await player(t, "alice");
  await page.goto("/duels/new?set=natomon");
  await pick(page, ...fire);
  await press("Open duel");
  await refusal(`no room for #${fire[3]} and #${fire[4]}`);
  assert.deepEqual(await blamed(), fire.slice(3));

  await pick(page, ...fire.slice(2));
  await page.getByText(new RegExp(`#${fire[0]} .* and #${fire[1]} .* share an element`)).waitFor();
  assert.deepEqual(await blamed(), fire.slice(0, 2));
  await pick(page, fire[1]);
  await page.getByText("This deck is legal").waitFor();
  assert.equal((await usage()).transactions, 0);
});

test("a Rare Elemental can't be staked under a lower tier cap", async (t) => {
  const { page, press, refusal, blamed, usage } = await player(t, "charlie");
  await page.goto("/duels/new?set=elemental");
  await pick(page, rare);
  await page.getByLabel("Tier cap").selectOption("common");
  await press("Open duel");
  await refusal(new RegExp(`#${rare} .* is above the duel's cap`));
  assert.deepEqual(await blamed(), [rare]);
  assert.equal((await usage()).transactions, 0);
});

test("the cap is the deck's own might, unless another or none is typed", async (t) => {
  const { page, press, refusal, might, open, browseTo } = await player(t, "alice");
  await page.goto("/duels/new?set=natomon");
  await pick(page, fire[0]);
  await page.getByText("Your items wear now, even if nobody accepts").waitFor();
  const own = await might();
  const first = await open();
  assert.deepEqual([first.might[0], first.might_cap], [own, own]);
  await browseTo("/duels");
  const ticket = page
    .getByRole("listitem")
    .filter({ hasText: `Duel #${first.id}` })
    .first();
  await ticket.getByText(`Might ${own.toLocaleString("en")}`, { exact: true }).waitFor();

  await browseTo("/duels/new?set=natomon");
  const cap = page.getByLabel("Might cap");
  await page.getByText("This deck is legal").waitFor();
  await cap.fill("lots");
  await press("Open duel");
  await refusal("A might cap is a whole number");
  await cap.fill(`${own - 1}`);
  await page.getByText(/^Its might is .*, and the cap is/).waitFor();
  await press("Open duel");
  await refusal(/might/);
  await cap.fill("none");
  await page.getByText("This deck is legal").waitFor();
  assert.equal((await open()).might_cap, null);
});

test("an accepter starts with their best deck under the cap, and names the offer that they saw", async (t) => {
  const { page, press, might, traffic } = await player(t, "bob");
  // This lets Bob's weakest monster in, and keeps his best team out.
  const own = await dev.call(
    "/v1/cards?limit=200&set=natomon&kind=monster&owner=" + dev.accounts.bob.address,
  );
  const mightOf = (/** @type {any} */ card) =>
    deckMight({ deck: `${card.id}`, cards: [card], terms: { set: "natomon" } }) ?? 0;
  const mights = [await dev.call(`/v1/cards/${fire[0]}`), ...own.items].map(mightOf);
  const cap = Math.max(mights[0], Math.min(...mights.slice(1)));
  const duel = await openDuel(dev, "alice", "natomon", `${fire[0]}`, { might_cap: cap });
  await page.goto(`/duels/${duel}`);
  await page
    .getByRole("region", { name: "Opener" })
    .getByText(`Might ${mights[0].toLocaleString("en")}`)
    .waitFor();
  const answer = await might();
  assert.ok(answer <= cap);
  await press("Accept duel");
  await page.getByRole("region", { name: "Replay" }).waitFor();
  const fought = await dev.call(`/play/duels/${duel}`);
  assert.deepEqual(fought.might, [mights[0], answer]);
  assert.ok(traffic.some((sent) => sent.includes("/play/dev/sign") && sent.includes(fought.offer)));
});

test("a lone Elemental is staked only against a named opponent", async (t) => {
  const { page, press, refusal, open, usage } = await player(t, "charlie");
  await page.goto("/duels/new?set=elemental");
  await pick(page, squad[0]);
  await page.getByLabel("Stake").fill("1");
  await press("Open duel");
  await refusal("can nearly always counter it");
  assert.equal((await usage()).transactions, 0);
  await page.getByLabel("Opponent").fill(dev.accounts.dave.address);
  assert.equal((await open()).opponent, dev.accounts.dave.address);
});

test("squads meet in three lanes, and a player with two Elementals is told what to do", async (t) => {
  const opener = await player(t, "charlie");
  await opener.page.goto("/duels/new?set=elemental");
  await pick(opener.page, ...squad.slice(0, 2));
  await opener.page.getByText("Pick 1 more card for a squad").waitFor();
  assert.deepEqual(await opener.blamed(), []);
  await pick(opener.page, squad[2]);
  await opener.page.getByLabel("Stake").fill("1");
  await opener.page.getByLabel("Might cap").fill("none");
  const { id } = await opener.open();

  const short = await player(t, "eve");
  await short.page.goto(`/duels/${id}`);
  await short.page.getByText("This takes a squad of 3 Elementals, and only 2 can play. Get more").waitFor();

  const { page, press, chosen } = await player(t, "dave");
  await page.goto(`/duels/${id}`);
  await chosen.nth(2).waitFor();
  await press("Accept duel");
  const lanes = page.getByRole("list", { name: "Lanes" }).getByRole("listitem");
  await lanes.nth(2).waitFor();
  assert.equal(await lanes.filter({ hasText: " beat " }).count(), 0);
  await press("Skip to the result");
  const { replay } = await dev.call(`/play/duels/${id}`);
  assert.deepEqual(
    await lanes.locator("b").allInnerTexts(),
    replay.lanes.map((/** @type {any} */ { names, winner }) => names[winner]),
  );
});

test("a Gabimon's opener is shown its odds against a counter, and has no cap", async (t) => {
  const { page, open } = await player(t, "eve");
  await page.goto("/duels/new?set=gabimon");
  await pick(page, gabimon);
  await page.getByText(/Against the best answer among ten Gabimon, it wins \d+%/).waitFor();
  assert.equal(await page.getByLabel("Might cap").count(), 0);
  assert.equal((await open()).might_cap, null);
});

test("rules that don't load are explained, and tried again", async (t) => {
  const { page, refusal } = await player(t, "alice", true);
  await page.route("**/play_bg-*.wasm", (route) => route.abort());
  await page.goto("/decks");
  await refusal("The game's rules could not be loaded");
  await page.unroute("**/play_bg-*.wasm");
  await page.getByRole("heading", { name: "Your monsters" }).waitFor();
});
