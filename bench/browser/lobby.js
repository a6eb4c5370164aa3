// How long an offer takes to reach another player's lobby, once the node has announced its block.
// Run it as the browser tests are run, with CHIMERA_BIN set: node bench/browser/lobby.js

import { once } from "node:events";
import { cpus } from "node:os";
import { WebSocket } from "ws";
import { launchWithoutShortcuts } from "../../tests/browser/browser.js";
import { HUB_PACE_MS } from "../../tests/support/chain.js";
import { startDev } from "../../tests/support/dev.js";

/** Each offer has an opener of its own where it can, since a development account waits for finality. */
const OPENERS = ["alice", "bob", "charlie", "dave", "eve"];
const OFFERS = 9;

const dev = await startDev();
try {
  const cards = [];
  for (const name of OPENERS) cards.push(...(await dev.mint(name, "gabimon")));
  const browser = await launchWithoutShortcuts();
  try {
    console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}`);
    const all = (await timeOffers(browser, cards)).sort((a, b) => a - b);
    console.table({
      "block to lobby": { "median, ms": all[Math.floor(OFFERS / 2)], "slowest, ms": all.at(-1) },
    });
  } finally {
    await browser.close();
  }
} finally {
  await dev.stop();
}

/** When the node announced each new block, by its number. */
async function noteBlocks() {
  /** @type {Map<number, number>} */
  const announced = new Map();
  const socket = new WebSocket(dev.node).on("message", (text) => {
    const head = JSON.parse(String(text)).params?.result;
    if (head) announced.set(Number(head.number), Date.now());
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "chain_subscribeNewHeads", params: [] }));
  return { announced, stop: () => socket.close() };
}

/**
 * @param {import("playwright-core").Browser} browser
 * @param {number[]} cards One for each opener.
 */
async function timeOffers(browser, cards) {
  const page = await browser.newPage({ baseURL: dev.site });
  await page.goto("/duels");
  await page.getByText("Nobody is waiting").waitFor();
  const { announced, stop } = await noteBlocks();
  await dev.rpc("dev_setPace", ...HUB_PACE_MS);
  const offers = [];
  for (let id = 1; id <= OFFERS; id++) {
    const turn = id % OPENERS.length;
    const terms = { set: "gabimon", deck: `${cards[turn]}`, stake: "0", lifetime: 3600 };
    const receipt = dev.send(OPENERS[turn], { type: "open_duel", ...terms });
    // The page notes the time itself, at the frame that first has the ticket.
    const shown = await page.waitForFunction(
      (href) => globalThis.document.querySelector(`.ticket a[href="${href}"]`) && Date.now(),
      `/duels/${id}`,
      { timeout: 120_000 },
    );
    offers.push({ receipt, shownAt: Number(await shown.jsonValue()) });
  }
  const receipts = await Promise.all(offers.map(({ receipt }) => receipt));
  stop();
  return offers.map(({ shownAt }, index) => shownAt - Number(announced.get(receipts[index].block)));
}
