// Starts the site: the deployment, the wallet, live updates and the routes.

import { getStats, loadDeployment } from "./lib/api.js";
import { observeTime, tickClocks } from "./lib/clock.js";
import { fill, landmark } from "./lib/dom.js";
import { refreshAll, startLiveUpdates } from "./lib/live.js";
import { reload, startRouter } from "./lib/router.js";
import { accountPage } from "./pages/account.js";
import { cardPage } from "./pages/card.js";
import { challengePage } from "./pages/challenge.js";
import { decksPage } from "./pages/decks.js";
import { duelPage } from "./pages/duel.js";
import { forgePage } from "./pages/forge.js";
import { galleryPage } from "./pages/gallery.js";
import { homePage } from "./pages/home.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { lobbyPage } from "./pages/lobby.js";
import { mintPage } from "./pages/mint.js";
import { newDuelPage } from "./pages/new-duel.js";
import { requestPage } from "./pages/request.js";
import { statsPage } from "./pages/stats.js";
import { tournamentPage } from "./pages/tournament.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { drawAccountMenu, reminders } from "./parts/account-menu.js";
import { empty, failure, loading } from "./parts/states.js";
import { heading, link } from "./parts/widgets.js";
import { onChange, restore } from "./wallet.js";

/** @type {[RegExp, import("./lib/router.js").Page][]} */
const ROUTES = [
  [/^\/$/, homePage],
  [/^\/cards$/, galleryPage],
  [/^\/cards\/(\d+)$/, cardPage],
  [/^\/accounts\/(\w+)$/, accountPage],
  [/^\/mint$/, mintPage],
  [/^\/requests\/(\d+)$/, requestPage],
  [/^\/decks$/, decksPage],
  [/^\/challenges\/(\d+)$/, challengePage],
  [/^\/duels$/, lobbyPage],
  [/^\/duels\/new$/, newDuelPage],
  [/^\/duels\/(\d+)$/, duelPage],
  [/^\/forge$/, forgePage],
  [/^\/tournaments$/, tournamentsPage],
  [/^\/tournaments\/(\d+)$/, tournamentPage],
  [/^\/leaderboard$/, leaderboardPage],
  [/^\/stats$/, statsPage],
  [
    /^/,
    () => [heading("No such page"), empty("Nothing lives at this address.", link("/", "Go home", "button"))],
  ],
];

async function start() {
  fill(landmark("main"), loading());
  try {
    await Promise.all([loadDeployment(), restore(), getStats().then(({ time }) => observeTime(time))]);
  } catch (error) {
    fill(landmark("main"), failure(error, start));
    return;
  }
  drawAccountMenu();
  onChange(() => {
    drawAccountMenu();
    refreshAll();
    void reload();
  });
  fill(landmark("reminders"), reminders());
  startRouter(ROUTES);
  startLiveUpdates();
  setInterval(tickClocks, 1000);
}

void start();
