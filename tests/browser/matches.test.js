// Whole matches: between two browsers, against a terminal, and against the demo's bot.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { LATE_FINALITY_MS, holdChain } from "../support/chain.js";
import { until } from "../support/dev.js";
import { startChimera } from "../support/process.js";
import { startSeeded } from "../support/seeded.js";
import { startServices } from "../support/services.js";
import * as arena from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { cardsOf } from "./scenes.js";

const TOKEN = 10n ** 18n;

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const team = await arena.acquireTeam(seeded, "alice");
await arena.acquireTeam(seeded, "bob");
const twins = await acquireTwins();
const dev = await seeded.thaw();
after(dev.stop);
const { alice, bob } = dev.accounts;

/**
 * The rules' own lines, with each "Rival" that is not the reader's rival, and its twin, told apart.
 * @param {{replay: {steps: {type: string, text: string, side: number, name?: string}[]}}} match
 * @param {number | null} reader
 */
function toldTo({ replay }, reader) {
  const owners =
    reader === null ? ["the opener's", "the accepter's"] : reader ? ["Rival", "your"] : ["your", "Rival"];
  const fighters = [0, 1].map(() => ({ name: "", called: "" }));
  return replay.steps.flatMap(({ type, text, side, name }) => {
    if (type === "turn") return [];
    if (type === "resigns" && reader !== null)
      return side === reader ? "You resign." : "Your opponent resigns.";
    if (name) fighters[side] = { name, called: text.includes("Rival") ? `Rival ${name}` : name };
    const rival = fighters.findIndex((it) => it.called !== it.name);
    if (rival < 0 || 1 - rival === reader || type === "resigns") return text;
    const named = { hits: [side, 1 - side], dodged: [1 - side, side] }[type] ?? [side];
    const pattern = named.map((each) => `(.*?)${fighters[each].called}`).join("");
    const line = text.replace(new RegExp(pattern), (_, ...before) => {
      const isMarked = (/** @type {number} */ each) => fighters[each].name === fighters[rival].name;
      const mention = (/** @type {number} */ each) =>
        (isMarked(each) ? `${owners[each]} ` : "") + fighters[each].name;
      return named.map((each, place) => before[place] + mention(each)).join("");
    });
    return line[0].toUpperCase() + line.slice(1);
  });
}

/**
 * @param {import("playwright-core").Page} page
 * @param {Parameters<typeof toldTo>[0]} match
 * @param {number | null} reader The side that the page plays.
 */
async function assertLogTells(page, match, reader) {
  const lines = await arena.log(page).allTextContents();
  assert.deepEqual(
    lines.filter((line) => !/^Turn \d+$/.test(line)),
    toldTo(match, reader),
  );
}

/** Two of Alice's monsters that have one name. The second is not in her team. */
async function acquireTwins() {
  for (;;) {
    const cards = await cardsOf(seeded, "alice", { set: "natomon", element: "fire" });
    for (const twin of cards.filter(({ id }) => !team.includes(id))) {
      const first = cards.find(({ id, name }) => name === twin.name && id !== twin.id);
      if (first) return [first, twin];
    }
    await seeded.mint("alice", "natomon", 20);
  }
}

test("two wallets play a staked match through reloads and a restart of the server", async (t) => {
  const services = await startServices(dev);
  t.after(services.stop);
  await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);
  t.after(() => dev.rpc("dev_setPace", 0, 0));

  /** @param {string} uri */
  async function walletPlayer(uri) {
    const visit = await visitor(t, browser, services.site, { faults: true, direct: true });
    const wallet = await installExtension(visit.page, uri);
    await visit.page.goto("/matches");
    await visit.press("Connect wallet");
    await visit.page.getByRole("link", { name: "My cards" }).waitFor();
    return { ...visit, wallet };
  }
  const [opener, accepter] = [await walletPlayer("//Alice"), await walletPlayer("//Bob")];
  const pages = [opener.page, accepter.page];
  const spectator = await visitor(t, browser, services.site, { faults: true, direct: true });

  await arena.offerMatch(opener, team, "3");
  const id = await arena.invitedTo(opener.page);

  // Play starts from whichever page the opener is on.
  await opener.page.getByRole("link", { name: "Leaders" }).click();
  await accepter.page.getByText("Stake 3 ").first().waitFor();
  await accepter.browseTo(`/matches/${id}`);
  await accepter.page.getByText(/you have 5 min to move.*sign your wallet's prompt/).waitFor();
  const { might } = await dev.call(`/play/matches/${id}`);
  const shown = accepter.page.getByRole("region", { name: "Opener" });
  await shown.getByText(`Might ${might[0].toLocaleString("en")}`).waitFor();
  for (const card of team) await shown.locator(`a[href="/cards/${card}"]`).waitFor();
  const deck = await arena.acceptMatch(accepter, id);
  await opener.page.getByText(`Match #${id}: Your move.`).waitFor();
  await opener.page.getByRole("link", { name: `Go to match #${id}` }).click();
  await spectator.page.goto(`/matches/${id}`);
  await accepter.page.getByText("1 spectator").waitFor();

  await arena.options(opener.page).first().click();
  await accepter.page.getByText("Has chosen").waitFor();
  await opener.page.reload();
  await opener.page.getByText("Waiting for your opponent.").waitFor();
  await arena.options(accepter.page).first().click();
  await arena.log(spectator.page).nth(1).waitFor();
  await accepter.page.reload();
  for (const page of pages) await arena.options(page).getByText("to hit").first().waitFor();

  // A choice that is made while there is no relay is sent once there is one.
  await services.killServe();
  await opener.page.getByText("Connecting to the relay").waitFor();
  await arena.options(opener.page).first().click();
  await services.restartServe();
  await accepter.page.getByText("Has chosen").waitFor();
  await arena.options(accepter.page).first().click();
  await arena.log(spectator.page).getByText("Turn 1").waitFor();

  // A fight to the end might be drawn, so Bob resigns while he has a move to make.
  await arena.playUntil([opener.page], () => arena.options(accepter.page).first().isVisible());
  await accepter.press("Resign");
  await accepter.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await arena.playToTheEnd([opener.page]);
  await arena.result(spectator.page).waitFor();
  assert.deepEqual([opener.wallet.signed, accepter.wallet.signed], [1, 1]);
  const match = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");
  assert.equal(match.winner, 0);
  const bond = BigInt((await dev.call("/v1/deployment")).settings.bond);
  for (const [side, { address }] of [alice, bob].entries()) {
    const won = side === match.winner;
    const paid = bond + (won ? 6n * TOKEN : 0n);
    await arena
      .result(pages[side])
      .getByRole("heading", { name: won ? "You won!" : "You lost" })
      .waitFor();
    for (const page of [pages[side], spectator.page]) {
      const row = arena.result(page).getByRole("listitem").nth(side);
      await row.getByText(won ? "+16 rating, to 1516" : "−16 rating, to 1484").waitFor();
      assert.equal(
        parseFloat((await row.locator(".money").getAttribute("title")) ?? ""),
        Number(paid) / 1e18,
      );
    }
    // Whoever settled it has the fee too, and that is a player if the keeper was slow.
    assert.ok(BigInt((await dev.call(`/v1/accounts/${address}`)).credit) >= paid);
    assert.equal(BigInt(match.payouts[side]), paid);
  }
  for (const [side, page] of pages.entries()) await assertLogTells(page, match, side);
  await assertLogTells(spectator.page, match, null);

  await accepter.page.getByRole("link", { name: "Rematch" }).click();
  assert.equal(await arena.chosenCards(accepter.page).textContent(), deck);
  assert.equal(await accepter.page.getByLabel("Might cap").inputValue(), "none");
  assert.equal(await accepter.page.getByLabel("Stake").inputValue(), "3");
  assert.equal(await accepter.page.getByLabel("Opponent").inputValue(), alice.address);

  await spectator.press("Watch the replay");
  await spectator.press("Skip to the result");
  await spectator.page.getByText("wins!").first().waitFor();
  await spectator.browseTo("/leaderboard?by=match_elo");
  await spectator.page.getByRole("row").nth(1).getByText("1516").waitFor();
  await spectator.browseTo(`/cards/${team[0]}`);
  await spectator.page.getByRole("region", { name: "Matches" }).getByText(`Match #${id}`).waitFor();
  await spectator.browseTo(`/accounts/${match.winner_address}`);
  await spectator.page.getByText("1 won · 0 lost").waitFor();
  await spectator.page.getByText(`won match #${id}`).waitFor();
});

test("play starts before the opening or the acceptance is final, and outlasts a reload and a reorg", async (t) => {
  const opener = await devPlayer(t, browser, dev, "alice", { faults: true });
  const accepter = await devPlayer(t, browser, dev, "bob", { faults: true });
  const pages = [opener.page, accepter.page];
  const chain = await holdChain(t, dev);
  await arena.offerMatch(opener, team, "1");
  await opener.trayShows(/^Sent\./);
  const opening = await chain.include();
  const id = ((await dev.call("/v1/matches?limit=1")).items[0]?.id ?? 0) + 1;
  await arena.acceptMatch(accepter, id);
  await accepter.trayShows(/^Sent\./);
  await chain.include();

  await opener.page.getByRole("link", { name: `Go to match #${id}` }).click();
  for (const page of pages) await arena.options(page).first().click();
  await arena.log(opener.page).nth(1).waitFor();
  for (const page of pages) await page.reload();
  await arena.playUntil(pages, () => arena.log(opener.page).getByText("Turn 1").isVisible());
  const { status, final_status } = await dev.call(`/play/matches/${id}`);
  assert.deepEqual([status, final_status], ["playing", null]);

  // A longer fork, with no room for transactions, drops the acceptance.
  await dev.rpc("dev_setBlockRoom", 0);
  const fork = await dev.rpc("engine_createBlock", true, false, opening);
  await dev.rpc("engine_createBlock", true, false, fork.hash);
  await dev.rpc("dev_setBlockRoom", null);
  await opener.page.getByLabel("Invite someone with this link").waitFor();
  await until(async () => {
    await chain.include();
    return (await dev.call(`/play/matches/${id}`)).status === "playing";
  }, "the acceptance to return");
  for (const page of pages) await arena.log(page).getByText("Turn 1").waitFor();

  await chain.release();
  await dev.rpc("engine_createBlock", true, true, null);
  await arena.playToTheEnd(pages);
  await assertLogTells(
    opener.page,
    await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled"),
    0,
  );
});

test("twins are named from each reader's side, and the result takes the focus", async (t) => {
  const { charlie } = dev.accounts;
  const { id: card, name } = twins[1];
  await dev.send("alice", { type: "transfer", id: card, to: charlie.address });
  await dev.indexed(`/v1/cards/${card}`, ({ owner }) => owner === charlie.address);
  const opener = await devPlayer(t, browser, dev, "alice");
  const accepter = await devPlayer(t, browser, dev, "charlie");
  const spectator = await devPlayer(t, browser, dev, "dave");
  await arena.offerMatch(opener, [twins[0].id]);
  const id = await arena.invitedTo(opener.page);
  await spectator.page.goto(`/matches/${id}`);
  await arena.acceptMatch(accepter, id);
  await arena.playToTheEnd([opener.page, accepter.page]);
  const match = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");

  for (const [{ page, press }, reader, called] of /** @type {const} */ ([
    [opener, 0, "Rival"],
    [accepter, 1, "Your"],
    [spectator, null, "The accepter's"],
  ])) {
    await arena.result(page).and(page.locator(":focus")).waitFor();
    await arena.log(page).getByText(`${called} ${name} steps up`).waitFor();
    await assertLogTells(page, match, reader);
    await press("Watch the replay");
    const transcript = page.getByRole("region", { name: "Replay" }).locator("details li");
    await transcript.first().waitFor({ state: "attached" });
    assert.deepEqual((await transcript.allTextContents()).slice(0, -1), toldTo(match, reader));
  }
});

test("a browser plays a terminal", async (t) => {
  /** @param {...string} words */
  async function bobRuns(...words) {
    const all = ["match", ...words, "--as", "bob", "--json", "--dir", dev.dir];
    const { stdout } = await promisify(execFile)(dev.binary, all, { signal: t.signal });
    return JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  }
  const opener = await devPlayer(t, browser, dev, "alice");
  await arena.offerMatch(opener, team);
  const id = await arena.invitedTo(opener.page);
  await bobRuns("accept", `${id}`, "auto");
  const [ending] = await Promise.all([bobRuns("play", `${id}`, "--bot"), arena.playToTheEnd([opener.page])]);

  const match = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");
  assert.deepEqual([ending.id, ending.status, ending.winner], [id, "settled", match.winner]);
  const verdict = ["You won!", "You lost"][match.winner] ?? "It is a draw";
  assert.equal(await arena.result(opener.page).getByRole("heading").textContent(), verdict);
  await assertLogTells(opener.page, match, 0);
});

test("one person plays the demo's bot by touch, on a phone", async (t) => {
  const dir = await mkdtemp(join(tmpdir(), "chimera-test-"));
  const starting = startChimera(["dev", "--dir", dir, "--port", "0", "--rpc-port", "0"], "site");
  const visiting = starting.then(({ ready }) => visitor(t, browser, ready.site, { phone: true }));
  // The page must close before its server does, and hooks run in the order that they were added.
  const { page, press, followLink, traffic, browseTo } = await visiting.finally(() => {
    t.after(() => starting.then(({ stop }) => stop()).finally(() => rm(dir, { recursive: true })));
  });
  const fits = async () => assert.equal(await arena.scrollsSideways(page), false, page.url());

  await page.setViewportSize(arena.SHORT_PHONE);
  await page.goto("/mint");
  await page.getByLabel("How many").first().fill("20");
  await press("Mint Natomon");
  await followLink("See the result");
  await browseTo("/matches/new");
  await page.getByRole("heading", { name: "Your monsters" }).waitFor();
  await fits();
  await page.getByRole("link", { name: "Matches", exact: true }).tap();
  const offer = page.getByRole("region", { name: "Open matches" }).getByRole("link", { name: /^Match/ });
  const id = Number((await offer.textContent())?.split("#")[1]);
  await fits();
  await offer.tap();
  const chosen = arena.chosenCards(page);
  const deck = await chosen.textContent();
  await fits();
  await press("Accept match");

  await arena.assertMovesInView(page);
  // Without `force`, Playwright scrolls the page if a tag appears just as it aims.
  await arena.options(page).first().tap({ force: true });
  await page
    .getByText(/^\d+ damage \d+% to hit$/)
    .first()
    .waitFor();
  await fits();
  await arena.assertMovesInView(page);
  await page.getByRole("button", { name: "Suggest a move" }).tap();
  await arena.options(page).filter({ hasText: "Suggested" }).tap();
  await arena.log(page).getByText("Turn 1").waitFor();
  await arena.playToTheEnd([page]);
  assert.equal(traffic.filter((line) => /dev\/sign.*_match/.test(line)).length, 1);

  await page.getByText("Your opponent is ready for one.").waitFor();
  await fits();
  await page.getByRole("link", { name: "Accept their rematch" }).tap();
  await page.getByRole("heading", { name: `Match #${id + 1}` }).waitFor();
  assert.equal(await chosen.textContent(), deck);
  await fits();
});
