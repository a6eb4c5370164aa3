// How long the deck builder takes to suggest a deck from 200 Natomon, and whether the page freezes.
// Run it as the browser tests are run, with CHIMERA_BIN set: node bench/browser/suggest.js

/* global document, MutationObserver, requestIdleCallback */

import { cpus } from "node:os";
import { launchWithoutShortcuts } from "../../tests/browser/browser.js";
import { acceptDuel, cardsOf, openDuel } from "../../tests/browser/scenes.js";
import { startDev } from "../../tests/support/dev.js";

/** @import { Page } from "playwright-core" */

const CARDS = 200;
const PACK = 20;
const DUELS = 10;
const RUNS = 5;

const dev = await startDev();
try {
  await setScene();
  const browser = await launchWithoutShortcuts();
  try {
    const rows = {
      "random decks": await measure(browser, "random"),
      "recent fights": await measure(browser, "recent"),
      [`an account of ${CARDS}`]: await measure(browser, "account", dev.accounts.bob.address),
    };
    console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}`);
    console.log(`Milliseconds, for ${CARDS} Natomon, over ${RUNS} new pages each:`);
    console.table(rows);
  } finally {
    await browser.close();
  }
} finally {
  await dev.stop();
}

/** Alice and Bob get their cards, and Bob and Charlie fight with full teams. */
async function setScene() {
  const packs = { alice: CARDS / PACK, bob: CARDS / PACK, charlie: 3 };
  await Promise.all(
    Object.entries(packs).map(async ([name, count]) => {
      for (let pack = 0; pack < count; pack++) await dev.mint(name, "natomon", PACK);
    }),
  );
  for (let round = 0; round < DUELS; round++) {
    const duel = await openDuel(dev, "bob", "natomon", await team("bob", round));
    await acceptDuel(dev, "charlie", duel, await team("charlie", round));
  }
  await dev.indexed("/v1/duels?status=fought", ({ items }) => items.length === DUELS);
}

/**
 * @param {string} name
 * @param {number} round
 */
async function team(name, round) {
  const kinds = await Promise.all(
    ["fire", "water", "grass"].map((element) => cardsOf(dev, name, { element })),
  );
  return kinds.flatMap((cards) => cards[round % cards.length]?.id ?? []).join();
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {string} kind
 * @param {string} [typed]
 */
async function measure(browser, kind, typed) {
  /** @type {Awaited<ReturnType<typeof timeSuggestion>>[]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    // Each has a new worker, as a player's first click does.
    const page = await browser.newPage({ baseURL: dev.site });
    await page.goto("/decks");
    await page.locator(".tile img[src]").first().waitFor();
    await page.getByText("others played in the latest duels").waitFor();
    await page.getByLabel("Try it against").selectOption("deck");
    await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
    runs.push(await timeSuggestion(page, kind, typed));
    await page.close();
  }
  const sorted = (/** @type {keyof (typeof runs)[0]} */ figure) =>
    runs.map((run) => Math.round(run[figure])).sort((a, b) => a - b);
  return {
    "finding rivals, median": sorted("finding")[RUNS >> 1],
    "click to deck, median": sorted("suggesting")[RUNS >> 1],
    "click to deck, worst": sorted("suggesting").at(-1),
    "longest stall": sorted("stall").at(-1),
  };
}

/**
 * Times are taken in the page, so that they leave out the driver's delays. A stall is the gap between
 * two ticks of a timer, from the choice of rivals until the odds are shown.
 * @param {Page} page
 * @param {string} kind
 * @param {string} [typed]
 */
function timeSuggestion(page, kind, typed = "") {
  return page.evaluate(
    async ([kind, typed]) => {
      const main = document.querySelector("main");
      const choice = main?.querySelector(".rivals")?.querySelector("select");

      const suggest = [...document.querySelectorAll("button")].find(
        (it) => it.innerText === "Suggest a deck",
      );
      if (!main || !choice || !suggest) throw new Error("This is not the deck builder.");
      /** @param {() => unknown} isDone */
      const until = (isDone) =>
        new Promise((resolve) => {
          new MutationObserver((_, observer) => {
            if (!isDone()) return;
            observer.disconnect();
            resolve(null);
          }).observe(main, { childList: true, characterData: true, subtree: true });
        });

      let [stall, last] = [0, performance.now()];
      setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
      });

      const chosen = performance.now();
      choice.value = kind;
      choice.dispatchEvent(new Event("change"));
      await until(() => true);
      const address = main.querySelector(".rivals input");
      if (address)
        Object.assign(address, { value: typed }).dispatchEvent(new Event("change", { bubbles: true }));
      await until(() => !/Finding rivals|Type it/.test(main.textContent ?? ""));
      const clicked = performance.now();
      suggest.click();
      await until(() => main.querySelector(".lineup-editor"));
      const suggested = performance.now();
      await until(() => main.textContent?.includes("simulated fights"));
      return { finding: clicked - chosen, suggesting: suggested - clicked, stall };
    },
    [kind, typed],
  );
}
