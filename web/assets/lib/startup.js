// Loading the game, and what pages show in its place until it has started.

import { failure, loading } from "../parts/states.js";
import { config, hasCode } from "../play.js";
import { channel } from "./channel.js";
import { fill, h, landmark } from "./dom.js";
import { pageAmong, reload } from "./router.js";
import { sleep } from "./waits.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Page } from "./router.js"
 * @typedef {{page: Page, homeFeed: (signal: AbortSignal) => Child}} Game
 */

const RETRY_MS = 5000;
const BUILD_POLL_MS = 2000;
const BUILDING =
  "The chain is still being built. Practice and the rules work now, and the rest will appear here by itself.";

const standIn = h("div", "stack wide", loading());
const started = channel();
/** @type {Game | undefined} */
let game;
/** @type {Page | undefined} */
let meanwhile;

export async function startGame() {
  const [loaded] = await Promise.all([import("../game.js").catch(() => null), chainBuilt()]);
  if (!loaded) {
    // A browser never asks twice for a module that failed, until the page is loaded again.
    const error = new Error("The site could not be loaded. Check your connection.");
    return fill(
      standIn,
      failure(error, () => location.reload()),
    );
  }
  game = await loaded.start();
  started.notify();
}

/** Under `cargo xtask dev`, the site is up long before the chain. */
async function chainBuilt() {
  const isBuilding = () =>
    config().then(
      () => false,
      (error) => hasCode(error, "starting"),
    );
  if (!(await isBuilding())) return;
  fill(landmark("outages"), h("p", "notice", BUILDING));
  const practice = h("a", { class: "button", href: "/practice" }, "Practise meanwhile");
  fill(
    standIn,
    h("div", "state empty", h("p", "", "Cards, duels and matches wait for the chain."), practice),
  );
  do await sleep(BUILD_POLL_MS);
  while (await isBuilding());
  fill(landmark("outages"));
}

/** @type {Page} */
export function gamePage(visit) {
  if (game) return game.page(visit);
  started.listen(() => void reload(), visit.signal);
  return meanwhile ? meanwhile(visit) : standIn;
}

/**
 * Shows a page that needs no index at its path, until the game has started.
 * @param {RegExp} path
 * @param {Page} page
 */
export function showMeanwhile(path, page) {
  if (meanwhile) return;
  meanwhile = pageAmong([
    [path, page],
    [/^/, () => standIn],
  ]);
  if (path.test(location.pathname)) void reload();
}

/**
 * A part of a page that needs the game. The rest of the page is not redrawn when that starts.
 * @param {AbortSignal} signal
 * @param {(game: Game) => Child} draw
 */
export function onceStarted(signal, draw) {
  const region = h("div", "stack wide", game ? draw(game) : standIn);
  started.listen(() => fill(region, game && draw(game)), signal);
  return region;
}

/**
 * Shows why `load` fails, and tries it again until it works.
 * @param {() => Promise<unknown>} load
 */
export async function insist(load) {
  fill(standIn, loading());
  for (;;) {
    try {
      return await load();
    } catch (error) {
      const asked = new Promise((retry) =>
        fill(
          standIn,
          failure(error, () => retry(null)),
        ),
      );
      await Promise.race([asked, sleep(RETRY_MS)]);
    }
  }
}
