// The site says which part is down, and loses nothing while it is.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LATE_FINALITY_MS, holdChain, meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { startServices } from "../support/services.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";

const browser = await launch();
after(() => browser.close());
const dev = await startDev({ keeper: false });
const services = await startServices(dev).catch(async (error) => {
  await dev.stop();
  throw error;
});
after(() => services.stop().then(dev.stop));
await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);

/**
 * @param {import("playwright-core").Page} page
 * @param {string} text
 */
const footerSays = (page, text) => page.getByRole("contentinfo").getByText(text, { exact: true }).waitFor();

/**
 * Has the feed tell a page something else than the server does.
 * @param {import("playwright-core").Page} page
 * @param {(news: any) => unknown} change
 */
function misreportFeed(page, change) {
  return page.routeWebSocket("**/play/feed", (socket) =>
    socket.connectToServer().onMessage((text) => {
      const news = JSON.parse(String(text));
      change(news);
      socket.send(JSON.stringify(news));
    }),
  );
}

/**
 * Someone who plays on `chimera serve`, with the second account of a wallet.
 * @param {import("node:test").TestContext} t
 */
async function walletPlayer(t) {
  const visit = await visitor(t, browser, services.site, { faults: true });
  await installExtension(visit.page, ["//Charlie", "//Dave"]);
  await visit.page.goto("/tournaments");
  await visit.press("Connect wallet");
  await visit.page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Wallet key 2" });
  await footerSays(visit.page, "Live");

  async function sponsor() {
    await visit.press("Sponsor the pot");
    await visit.page.getByLabel("Amount").fill("2");
    await visit.press("Sponsor");
  }
  return { ...visit, sponsor };
}

test("a transaction outlives a restart of `serve`", async (t) => {
  const { page, sponsor, trayShows } = await walletPlayer(t);
  const usage = await meter(dev, dev.accounts.dave.ss58);
  const chain = await holdChain(t, dev);
  await sponsor();
  await trayShows(/^Sent\./);
  await services.killServe();
  await trayShows("No news of it just now");
  await footerSays(page, "Offline: reconnecting…");
  await chain.release();
  await services.restartServe();
  await trayShows("The pot has grown.");
  const { transactions, spent } = await usage();
  assert.deepEqual([transactions, spent / 10n ** 18n], [1, 2n]);
});

test("with the node down the site says so, and a reload keeps the account", async (t) => {
  const { page } = await walletPlayer(t);
  services.node.cut();
  t.after(services.node.mend);
  await page.reload();
  await page.getByRole("option", { name: "Wallet key 2", selected: true }).waitFor({ state: "attached" });
  await footerSays(page, "The chain can't be reached");
  services.node.mend();
  await footerSays(page, "Live");
});

test("with the indexer down the site says so, and a transaction goes through", async (t) => {
  const { page, sponsor, trayShows } = await walletPlayer(t);
  await services.stopIndex();
  await sponsor();
  await footerSays(page, "The index is behind");
  await trayShows("Final. The site will show it once the indexer catches up.");
  await services.restartIndex();
  await trayShows("The pot has grown.");
});

test("a chain that makes no blocks is not called live", async (t) => {
  const { page } = await visitor(t, browser, dev.site);
  await holdChain(t, dev);
  let secondsLater = 0;
  await misreportFeed(page, (news) => (news.now += secondsLater));
  await page.goto("/");
  await footerSays(page, "Live");
  secondsLater = 120;
  await footerSays(page, "The chain has stopped");
});

test("a late beacon is named, with nothing to settle, and is warned of", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await misreportFeed(page, ({ chain }) => {
    chain.queue = { waiting: 1, due: chain.time - 90, overdue: 90, stalled: "beacon" };
  });
  await page.goto("/mint");
  await footerSays(page, "The beacon is late");
  assert.equal(await page.getByRole("button", { name: "Settle now" }).count(), 0);
  await press("Mint Natomon");
  await page.getByRole("dialog").getByText("the randomness beacon can't be reached").waitFor();
});

test("with no keeper the site says so, warns before a payment, and lets the player settle", async (t) => {
  const { page, press, followLink } = await devPlayer(t, browser, dev, "bob");
  const usage = await meter(dev, dev.accounts.bob.ss58);
  await page.goto("/mint");
  await press("Mint Gabimon");
  await followLink("Watch");
  await dev.rpc("dev_advanceClock", 60);
  await footerSays(page, "No keeper is settling");
  await page.getByRole("main").getByText("nobody is settling the queue").waitFor();

  await page.getByRole("navigation").getByRole("link", { name: "Mint" }).click();
  await press("Mint Natomon");
  await page.getByRole("dialog").getByText("no keeper is settling it").waitFor();
  await press("Cancel");
  assert.equal((await usage()).transactions, 1);

  await page.goBack();
  await press("Settle now");
  await page.getByText("5 new cards revealed").waitFor();
  await footerSays(page, "Live");
});
