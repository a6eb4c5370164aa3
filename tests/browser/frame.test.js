// What surrounds every page: loading, the live feed, the navigation and the clock.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startDev, until } from "../support/dev.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { openDuel } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const [dev, browser] = await Promise.all([startDev(), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const { alice } = dev.accounts;
// Gabimon would bring a draw, whose prizes every page would then tell of.
const [[card]] = await Promise.all([dev.mint("alice", "elemental", 6), dev.mint("bob", "elemental", 2)]);
const duel = await openDuel(dev, "alice", "elemental", `${card}`);

/**
 * @param {Page} page
 * @param {string} [name]
 */
const titled = (page, name) => page.getByRole("heading", { level: 1, name }).waitFor();

/** @param {Page} page */
async function settled(page) {
  await page.locator("#connection.live").waitFor();
  await page.getByRole("combobox", { name: "Account" }).waitFor();
  await titled(page);
  await page.waitForFunction(() => !document.querySelector(".loading"));
  await page.waitForTimeout(300);
}

test("the home page takes at most 15 requests before its pictures, and 3 on a return", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { direct: true });
  /** @type {string[]} */
  const sockets = [];
  page.on("websocket", (socket) => sockets.push(socket.url()));
  async function visit() {
    await page.goto("about:blank");
    await page.goto("/");
    await settled(page);
    const fetched = await page.evaluate(() =>
      /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"))
        .filter(({ transferSize, initiatorType }) => transferSize > 0 && initiatorType !== "img")
        .map(({ name }) => name),
    );
    return [page.url(), ...sockets.splice(0), ...fetched];
  }
  const first = await visit();
  assert.ok(first.length <= 15, first.join("\n"));
  await page.getByRole("combobox", { name: "Account" }).selectOption("Signed out");
  const second = await visit();
  assert.ok(second.length <= 3, second.join("\n"));
});

test("an idle page makes no request", async (t) => {
  const { page, traffic, browseTo } = await devPlayer(t, browser, dev, "alice");
  let unanswered = 0;
  page.on("request", () => unanswered++);
  page.on("requestfinished", () => unanswered--).on("requestfailed", () => unanswered--);
  let frames = 0;
  page.on("websocket", (feed) => feed.on("framereceived", () => frames++));
  await page.clock.install();
  const paths = ["", "cards", "mint", "duels", `duels/${duel}`, "matches", "tournaments", "market"];
  paths.push("ladder");
  for (const path of [...paths, `accounts/${alice.address}`]) {
    await browseTo(`/${path}`);
    await settled(page);
    // One answer may lead to another request.
    do await page.waitForTimeout(100);
    while (unanswered > 0);
    traffic.length = 0;
    // An empty block keeps the feed from seeming to have fallen silent.
    for (const ms of [6000, 6000]) {
      await page.clock.runFor(ms);
      const heard = frames;
      await dev.rpc("engine_createBlock", true, true, null);
      await until(async () => frames > heard, "the feed to tell of the block");
      await page.waitForTimeout(150);
    }
    assert.deepEqual(
      traffic.filter((sent) => !sent.includes(".svg")),
      [],
      path,
    );
  }
});

test("ten tabs all stay live, and can all still ask", async (t) => {
  const { newTab } = await visitor(t, browser, dev.site, { direct: true });
  const tabs = await Promise.all(Array.from({ length: 10 }, newTab));
  const [own] = await dev.mint("dave", "elemental");
  for (const { page } of tabs) await page.goto(`/cards/${own}`);
  for (const { page } of tabs) await page.locator("#connection.live").waitFor();
  await dev.send("dave", { type: "offer", id: own, price: `${7n * 10n ** 18n}` });
  for (const { page } of tabs) await page.getByRole("main").getByText("7 DEV").first().waitFor();
});

test("a script, a style sheet and the rules are asked for again until they come", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { faults: true });
  const files = /\/assets\/site-/;
  await page.route(files, (route) => route.abort());
  await page.route(/\.wasm$/, (route) => route.abort());
  await page.goto("/mint");
  const retrying = page.getByRole("alert").getByText("Trying again");
  await retrying.waitFor();
  await page.getByText("needs a host of its own").waitFor();
  await page.unroute(files);
  await page.getByRole("alert").getByText("The game's rules could not be loaded").waitFor();
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await page.unrouteAll();
  await titled(page, "Mint");
  await page.getByText("needs a host of its own").waitFor({ state: "hidden" });
  await retrying.waitFor({ state: "hidden" });
});

test("a page from before an upgrade gets the new names of its files", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { faults: true });
  await page.route("/assets/site-OLD.js", (route) => route.abort());
  await page.route(
    "/mint",
    async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replace(/site-\w+\.js/, "site-OLD.js") });
    },
    { times: 1 },
  );
  await page.goto("/mint");
  await titled(page, "Mint");
});

test("an answer that is cut short is said to be so, and is asked for again", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { faults: true });
  for (const [route, path] of [
    ["/play/config", "/leaderboard"],
    ["/v1/deployment", "/leaderboard"],
    [`/v1/cards/${card}`, `/cards/${card}`],
  ]) {
    await page.route(route, (it) => it.fulfill({ contentType: "application/json", body: '{"id": 1, "se' }));
    await page.goto(path);
    const alert = page.getByRole("main").getByRole("alert").first();
    assert.match(
      await alert.innerText(),
      /^The site's server did not answer in full\. Check your connection/,
    );
    await page.unrouteAll();
    await alert.waitFor({ state: "detached" });
    await titled(page);
  }
});

test("a clock that is two hours fast passes no deadline, and shows no outage", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "bob");
  await dev.rpc("dev_setPace", 500, 500);
  t.after(() => dev.rpc("dev_setPace", 0, 0));
  await page.clock.install({ time: Date.now() + 2 * 3600 * 1000 });
  await page.goto(`/duels/${duel}`);
  await settled(page);
  await page.getByRole("button", { name: "Accept duel" }).waitFor();
  await page
    .getByText(/^in (5\d min|1 h)/)
    .first()
    .waitFor();
  assert.equal(await page.locator("#outages").innerText(), "");
});

test("five groups lead to every section, and leave a phone's screen to the page", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice");
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto("/rules");
  const groups = {
    Play: ["Ladder", "Matches", "Duels", "Tournaments", "Decks", "Practice", "Leaders"],
    Gallery: ["Gallery", "Catalogue", "Stats"],
    Mint: ["Packs", "Forge"],
    Market: ["Market", "Sell", "History"],
    Rules: [],
  };
  const main = page.getByRole("navigation", { name: "Main" });
  await settled(page);
  assert.deepEqual(await main.getByRole("link").allInnerTexts(), Object.keys(groups));
  for (const [group, pages] of Object.entries(groups)) {
    await main.getByRole("link", { name: group }).click();
    await main.locator("[aria-current]", { hasText: group }).waitFor();
    const row = page.getByRole("navigation", { name: `${group} pages` });
    assert.deepEqual(await row.getByRole("link").allInnerTexts(), pages);
    assert.deepEqual(await row.locator("[aria-current]").allInnerTexts(), pages.slice(0, 1));
    const top = (await page.getByRole("main").boundingBox())?.y ?? NaN;
    assert.ok(top <= 125, `${group} starts at ${top}`);
  }
});

test("a new page starts at its top or its fragment, with the focus and without the last one's dialog", async (t) => {
  const { page, press, browseTo } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/rules#might-ours");
  await page.waitForFunction(() => scrollY > 0);
  await browseTo("/guest");
  await page.locator("main:focus").waitFor();
  await titled(page, "Guest account");
  assert.deepEqual([await page.title(), await page.evaluate(() => scrollY)], ["Guest account · Chimera", 0]);
  await press("Play as guest");
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.waitForFunction(() => scrollY > 0);
});

test("an address that is no page says so", async (t) => {
  const { page } = await visitor(t, browser, dev.site, { faults: true });
  assert.equal((await page.goto("/nowhere"))?.status(), 404);
  await titled(page, "No such page");
  await page.getByRole("link", { name: "Go home" }).click();
  await page.waitForURL("/");
});

test("Play now can be tapped before the script has come, and does not move when it does", async (t) => {
  const { page, traffic } = await visitor(t, browser, dev.site, { direct: true });
  const play = page.getByRole("link", { name: "Play now" });
  async function openWithoutScript() {
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((hold) => void page.route("**/site-*.js", hold, { times: 1 }));
    await page.goto("/", { waitUntil: "commit" });
    await page.locator(".hero").waitFor();
    await page.waitForFunction(() => document.styleSheets.length > 0);
    return held;
  }
  for (const width of [390, 800, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    const script = await openWithoutScript();
    const before = await play.boundingBox();
    await script.continue();
    await settled(page);
    const moved = ((await play.boundingBox())?.y ?? NaN) - (before?.y ?? NaN);
    assert.ok(Math.abs(moved) < 4, `${moved} px at a width of ${width}`);
  }

  const script = await openWithoutScript();
  traffic.length = 0;
  await play.click();
  await script.continue();
  await page.getByRole("group", { name: "Your options" }).waitFor();
  assert.ok(!traffic.some((sent) => sent.includes("/practice")), "the page was not loaded again");
  await page.goBack();
  await titled(page, "Collect monsters.");
});

test("with a proxy that refuses the feed, a transaction still ends and its page shows it", async (t) => {
  const { page, press, trayShows } = await devPlayer(t, browser, dev, "bob");
  await page.routeWebSocket("**/play/feed", (socket) => socket.close());
  await page.goto("/tournaments");
  const pot = await page.locator(".jackpot").innerText();
  await press("Sponsor the pot");
  await page.getByLabel("Amount").fill("2");
  await press("Sponsor");
  await trayShows("The pot has grown.");
  await page.locator(".jackpot").filter({ hasNotText: pot }).waitFor();
});

test("an answer from a server that is behind the feed is asked for again", async (t) => {
  const [fighter] = await dev.mint("charlie", "elemental");
  const id = await openDuel(dev, "charlie", "elemental", `${fighter}`);
  const { page } = await devPlayer(t, browser, dev, "charlie");
  await page.goto(`/duels/${id}`);
  await page.getByRole("button", { name: "Cancel duel" }).waitFor();

  const response = await page.request.get(`/play/duels/${id}`);
  const stale = { headers: response.headers(), body: await response.body() };
  delete stale.headers["content-encoding"];
  await page.route(`**/play/duels/${id}`, (route) => route.fulfill(stale), { times: 2 });
  await dev.send("charlie", { type: "cancel_duel", duel: id });
  await page.getByText("This duel is ending.").waitFor();
});

test("the page of a match that does not exist asks only once", async (t) => {
  const { page, traffic } = await visitor(t, browser, dev.site, { faults: true });
  await page.clock.install();
  await page.goto("/matches/999");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  await page.waitForTimeout(300);
  traffic.length = 0;
  await page.clock.runFor(4000);
  await page.waitForTimeout(150);
  assert.deepEqual(traffic, []);
});
