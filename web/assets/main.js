// Starts the site. Practice and the rules need no chain, so they show before the game has loaded.

import { pageAmong, startRouter } from "./lib/router.js";
import { gamePage, startGame } from "./lib/startup.js";
import { loadLogic } from "./lib/wasm.js";
import { homePage } from "./pages/home.js";
import { practicePage } from "./pages/practice.js";
import { rulesPage } from "./pages/rules.js";

/** @type {[RegExp, import("./lib/router.js").Page][]} */
const OPEN_ROUTES = [
  [/^\/$/, homePage],
  [/^\/practice$/, practicePage],
  [/^\/rules(?:\/([\w-]+))?$/, rulesPage],
];

startRouter(pageAmong([...OPEN_ROUTES, [/^/, gamePage]]));
// On a slow connection the game's many files would hold up a first fight, so they go second.
// If the rules fail to load, the game's start tries again and says so.
if (OPEN_ROUTES.some(([pattern]) => pattern.test(location.pathname))) await loadLogic().catch(() => {});
await startGame();
