// Starts the site: the wallet, the outbox, the deployment, live updates and the routes.

import { getStats, loadDeployment, protocol } from "./lib/api.js";
import { observeTime, tickClocks } from "./lib/clock.js";
import { fill, landmark } from "./lib/dom.js";
import { useToken } from "./lib/format.js";
import { onHealthChange, watchHealth } from "./lib/health.js";
import { refreshAll, startLiveUpdates } from "./lib/live.js";
import { reload, startRouter } from "./lib/router.js";
import { sleep } from "./lib/waits.js";
import { loadLogic } from "./lib/wasm.js";
import { matchReminders, startAlerts } from "./matches/alerts.js";
import { startServing } from "./matches/serving.js";
import { onOutboxChange, openOutbox } from "./outbox/entries.js";
import { startFollowing } from "./outbox/follow.js";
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
import { matchPage } from "./pages/match.js";
import { matchesPage } from "./pages/matches.js";
import { mintPage } from "./pages/mint.js";
import { newDuelPage } from "./pages/new-duel.js";
import { newMatchPage } from "./pages/new-match.js";
import { requestPage } from "./pages/request.js";
import { sellPage } from "./pages/sell.js";
import { statsPage } from "./pages/stats.js";
import { tournamentPage } from "./pages/tournament.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { drawAccountMenu, reminders } from "./parts/account-menu.js";
import { showOutages } from "./parts/outages.js";
import { keepNamesCurrent } from "./parts/players.js";
import { rescue } from "./parts/rescue.js";
import { empty, failure, loading } from "./parts/states.js";
import { showTray } from "./parts/tray.js";
import { heading, link } from "./parts/widgets.js";
import { config } from "./play.js";
import { current, onChange, restore } from "./wallet.js";

const RETRY_MS = 5000;

/** @type {[RegExp, import("./lib/router.js").Page][]} */
const ROUTES = [
  [/^\/$/, homePage],
  [/^\/cards$/, galleryPage],
  [/^\/cards\/(\d+)$/, cardPage],
  [/^\/accounts\/(\w+)$/, accountPage],
  [/^\/sell$/, sellPage],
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

/** @type {typeof ROUTES} They need protocol 2. */
const MATCH_ROUTES = [
  [/^\/matches$/, matchesPage],
  [/^\/matches\/new$/, newMatchPage],
  [/^\/matches\/(\d+)$/, matchPage],
];

async function start() {
  setInterval(tickClocks, 1000);
  watchHealth();
  showOutages();

  // Transactions are followed before the wasm and the index are read, as they need neither.
  await insist(openOutbox);
  startFollowing();
  showTray();
  await insist(loadLogic, rescue);
  useToken((await config()).token);
  await Promise.all([
    restore(),
    insist(() => Promise.all([loadDeployment(), getStats().then(({ time }) => observeTime(time))])),
  ]);

  drawAccountMenu();
  let player = JSON.stringify(current());
  onChange(() => {
    drawAccountMenu();
    // A wallet that answers late must not wipe what the player has typed since.
    if (player === JSON.stringify(current())) return;
    player = JSON.stringify(current());
    refreshAll();
    void reload();
  });
  onOutboxChange(refreshAll);
  onHealthChange(refreshAll);
  fill(landmark("reminders"), matchReminders(), reminders());
  keepNamesCurrent();
  if (protocol() > 1) {
    startAlerts();
    await startServing();
  } else {
    document.querySelector('nav a[href="/matches"]')?.remove();
  }
  startRouter(protocol() > 1 ? [...MATCH_ROUTES, ...ROUTES] : ROUTES);
  startLiveUpdates();
}

/**
 * Shows why `load` fails, and tries it again until it works.
 * @param {() => Promise<unknown>} load
 * @param {() => import("./lib/dom.js").Child} [meanwhile] What to show under the failure.
 */
async function insist(load, meanwhile) {
  fill(landmark("main"), loading());
  for (;;) {
    try {
      return await load();
    } catch (error) {
      const asked = new Promise((retry) =>
        fill(
          landmark("main"),
          failure(error, () => retry(null)),
          meanwhile?.(),
        ),
      );
      await Promise.race([asked, sleep(RETRY_MS)]);
    }
  }
}

void start();
