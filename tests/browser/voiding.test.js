// A queue that nobody settles for 30 days is voided, and every page says what became of its requests.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import { devPlayer, launch } from "./browser.js";
import { acceptDuel, acquireCommons, openDuel } from "./scenes.js";

const DAY = 86400;

const [dev, browser] = await Promise.all([startSeeded(), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const game = keeperless(dev);
const cards = await acquireCommons(dev, "alice", "fire", 3);
const [[hers], [his]] = [await dev.mint("alice", "gabimon"), await dev.mint("bob", "gabimon")];

test("a refund shows in the tray, on the pages of its request and duel, and in the feed", async (t) => {
  const { page, press, trayShows, browseTo } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/mint");
  await press("Mint Natomon");
  await trayShows(/^Final\./);
  const { request } = await game.send("alice", { type: "evolve", cards });
  const duel = await openDuel(dev, "alice", "gabimon", `${hers}`);
  await acceptDuel(dev, "bob", duel, `${his}`);
  await browseTo(`/requests/${request}`);
  await page.getByRole("list", { name: "Face-down cards" }).waitFor();

  await game.skip(31 * DAY);
  await chimera(dev.dir, "refund", "--as", "ferdie");
  await trayShows("so it was refunded");
  await page.getByRole("main").getByText("so it was refunded").waitFor();
  assert.equal(await page.getByRole("list", { name: "Face-down cards" }).count(), 0);
  await browseTo(`/duels/${duel}`);
  await page.getByText("both players were refunded").waitFor();
  await browseTo("/");
  const feed = page.getByRole("region", { name: "Happening now" });
  for (const line of [
    "The queue was voided",
    `The dice never came for request #${request}`,
    `#${cards[0]} was restored to alice`,
    `Both players were refunded in duel #${duel}`,
  ])
    await feed.getByText(line).waitFor();

  const rival = await devPlayer(t, browser, dev, "bob");
  await rival.page.goto("/mint");
  const away = rival.page.getByRole("region", { name: "While you were away" });
  await away.getByText(`Your duel #${duel} with alice was called off.`).waitFor();
});

test("a queue that is over an hour overdue is settled first", async (t) => {
  const { page, press, tray } = await devPlayer(t, browser, dev, "bob", { faults: true });
  const { request } = await game.send("alice", { type: "mint", set: "gabimon", count: 1 });
  await game.skip(2 * 3600);
  // The feed tells of the stall, and here it is slower than the player.
  /** @type {import("playwright-core").WebSocketRoute[]} */
  const feeds = [];
  await page.routeWebSocket("**/play/feed", (feed) => void feeds.push(feed));
  await page.goto("/mint");
  await press("Mint Natomon");
  (await until(async () => feeds[0], "the page to ask for the feed")).connectToServer();
  await press("Pay anyway");
  // The settling has a row too, which may be final before the pack is even signed.
  const pack = tray.getByRole("listitem").filter({ hasText: "Natomon pack" });
  await pack.getByRole("link", { name: "Watch" }).click();
  await page.waitForURL(`/requests/${request + 1}`);
  await page.getByRole("list", { name: "Face-down cards" }).waitFor();
});
