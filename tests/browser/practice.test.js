// Fights against the bot, which need no account.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSeeded } from "../support/seeded.js";
import * as arena from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { pick } from "./scenes.js";

const [seeded, browser] = await Promise.all([startSeeded(), launch()]);
const [alice, bob] = [await arena.acquireTeam(seeded, "alice"), await arena.acquireTeam(seeded, "bob")];
const dev = await seeded.thaw();
after(() => Promise.all([browser.close(), dev.stop()]));

/**
 * A first visitor's practice, with the same lent decks and dice in every run.
 * @param {import("node:test").TestContext} t
 * @param {import("./browser.js").VisitOptions} [options]
 */
async function practising(t, options) {
  const visit = await visitor(t, browser, dev.site, options);
  const saved = {
    version: 1,
    own: null,
    bots: null,
    seed: `0x${"07".repeat(32)}`,
    choices: [],
    taught: false,
  };
  await visit.page.addInitScript(
    (it) => void (localStorage["chimera.practice"] ??= it),
    JSON.stringify(saved),
  );
  /** @returns {Promise<string[]>} */
  const choices = () => visit.page.evaluate(() => JSON.parse(localStorage["chimera.practice"]).choices);
  return { ...visit, choices };
}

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

test("the first move waits for no picture, animation or answer from the game", async (t) => {
  const { page } = await practising(t, { faults: true });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.route(/\/(v1|play)\//, () => {});
  await page.addInitScript(() => Object.assign(window, { setTimeout: () => 0 }));
  await page.goto("/practice", { waitUntil: "commit" });
  await arena.options(page).first().click();
  await arena.log(page).getByText("steps up").waitFor();
});

test("a phone shows the moves without scrolling, under every hint", async (t) => {
  const { page } = await practising(t, { phone: true });
  await page.setViewportSize(arena.SHORT_PHONE);
  await page.goto("/practice");
  await page.locator("#connection.live").waitFor({ state: "attached" });
  await arena.playUntil([page], async () => {
    return (await arena.result(page).isVisible()) || arena.assertMovesInView(page);
  });
});

test("digits go by their keys and letters by their signs, but not in a field or a dialog", async (t) => {
  const { page, choices } = await practising(t);
  await page.goto("/practice");
  await arena.options(page).first().waitFor();
  /** @param {{code: string, key: string, ctrlKey?: boolean, shiftKey?: boolean}} stroke */
  const strike = (stroke) =>
    page.evaluate((it) => {
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { ...it, bubbles: true }));
    }, stroke);

  for (const tag of ["input", "dialog"]) {
    const taker = await page.evaluateHandle(
      (it) => document.body.appendChild(document.createElement(it)),
      tag,
    );
    await taker.evaluate((it) => (it instanceof HTMLDialogElement ? it.showModal() : it.focus()));
    for (const key of ["3", "s"]) await page.keyboard.press(key);
    await taker.evaluate((it) => it.remove());
  }
  await strike({ code: "Digit3", key: "3", ctrlKey: true });
  // On Dvorak's keyboard, the key in the place of S shows O.
  await strike({ code: "KeyS", key: "o" });
  const suggested = arena.options(page).filter({ hasText: "Suggested" });
  assert.deepEqual([await choices(), await suggested.count()], [[], 0]);
  await strike({ code: "Semicolon", key: "s" });
  await suggested.waitFor();

  const strokes = [
    { code: "Digit4", key: "č" },
    { code: "Digit1", key: "&" },
    { code: "Digit5", key: "5", shiftKey: true },
    { code: "Numpad2", key: "2" },
  ];
  for (const stroke of strokes) {
    const key = stroke.code.at(-1);
    await arena
      .options(page)
      .and(page.locator(`[aria-keyshortcuts="${key}"]`))
      .waitFor();
    await strike(stroke);
  }
  assert.match((await choices()).join(), /^\w+:2,\w+:1,\w+:3,\w+:2$/);
});

test("the focus stays on the options from turn to turn, and then goes to the result", async (t) => {
  const { page } = await practising(t);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("/practice");
  const focused = page.locator(":focus");
  const [option, result] = [arena.options(page).and(focused), arena.result(page).and(focused)];
  await arena.options(page).first().focus();
  // The page presses the button itself, since on a busy machine the animation can end before a click arrives.
  const skipped = page.waitForFunction(() => {
    const skip = /** @type {HTMLElement | null} */ (document.querySelector("[title='Skip the animation']"));
    skip?.focus();
    skip?.click();
    return skip !== null;
  });
  await page.keyboard.press("Enter");
  await skipped;
  while (await option.or(result).evaluate((it) => it.matches("button"))) {
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
  }
  const told = (await arena.log(page).allInnerTexts()).join("\n");
  assert.match(told, /is knocked out/);

  // Both sides have the same deck, so the player's monsters often meet their twins.
  const own = await arena.log(page).and(page.locator(".near")).allInnerTexts();
  const entrances = own.filter((line) => /steps up|returns|knocked out/.test(line));
  assert.ok(
    entrances.some((line) => line.startsWith("Your ")),
    told,
  );
  assert.ok(!entrances.some((line) => line.startsWith("Rival ")), told);

  await page.getByRole("button", { name: "Play again" }).press("Enter");
  await option.waitFor();
});
