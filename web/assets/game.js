// The part of the site that needs a chain: the wallet, the outbox, live updates and their pages.

import { getStats, loadDeployment, protocol } from "./lib/api.js";
import { observeTime, tickClocks } from "./lib/clock.js";
import { fill, landmark } from "./lib/dom.js";
import { useToken } from "./lib/format.js";
import { onHealthChange, watchHealth } from "./lib/health.js";
import { refreshAll, startLiveUpdates } from "./lib/live.js";
import { pageAmong, reload } from "./lib/router.js";
import { insist } from "./lib/startup.js";
import { loadLogic } from "./lib/wasm.js";
import { matchReminders, startAlerts } from "./matches/alerts.js";
import { startServing } from "./matches/serving.js";
import { onOutboxChange, openOutbox } from "./outbox/entries.js";
import { startFollowing } from "./outbox/follow.js";
import { accountPage } from "./pages/account.js";
import { cardPage } from "./pages/card.js";
import { cataloguePage } from "./pages/catalogue.js";
import { challengePage } from "./pages/challenge.js";
import { decksPage } from "./pages/decks.js";
import { duelPage } from "./pages/duel.js";
import { forgePage } from "./pages/forge.js";
import { galleryPage } from "./pages/gallery.js";
import { guestPage } from "./pages/guest.js";
import { historyPage } from "./pages/history.js";
import { homeFeed } from "./pages/home-feed.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { lobbyPage } from "./pages/lobby.js";
import { marketPage } from "./pages/market.js";
import { matchPage } from "./pages/match.js";
import { matchesPage } from "./pages/matches.js";
import { mintPage } from "./pages/mint.js";
import { newDuelPage } from "./pages/new-duel.js";
import { newMatchPage } from "./pages/new-match.js";
import { practiceDecksPage } from "./pages/practice-decks.js";
import { requestPage } from "./pages/request.js";
import { sellPage } from "./pages/sell.js";
import { statsPage } from "./pages/stats.js";
import { tournamentPage } from "./pages/tournament.js";
import { tournamentsPage } from "./pages/tournaments.js";
import { drawAccountMenu, reminders } from "./parts/account-menu.js";
import { backupReminder } from "./parts/guest.js";
import { showOutages } from "./parts/outages.js";
import { keepNamesCurrent, labelBot } from "./parts/players.js";
import { rescue } from "./parts/rescue.js";
import { empty } from "./parts/states.js";
import { tokensReminder } from "./parts/tokens.js";
import { showTray } from "./parts/tray.js";
import { heading, link } from "./parts/widgets.js";
import { config } from "./play.js";
import { current, onChange, restore } from "./wallet.js";

/** @type {[RegExp, import("./lib/router.js").Page][]} */
const ROUTES = [
  [/^\/practice\/decks$/, practiceDecksPage],
  [/^\/guest$/, guestPage],
  [/^\/cards$/, galleryPage],
  [/^\/cards\/(\d+)$/, cardPage],
  [/^\/catalogue$/, cataloguePage],
  [/^\/market$/, marketPage],
  [/^\/history$/, historyPage],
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

/** @returns {Promise<import("./lib/startup.js").Game>} */
export async function start() {
  setInterval(tickClocks, 1000);
  watchHealth();
  showOutages();

  // Transactions are followed before the wasm and the index are read, as they need neither.
  await insist(openOutbox);
  startFollowing();
  showTray();
  await insist(loadLogic, rescue);
  const { token, house } = await config();
  useToken(token);
  labelBot(house);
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
  fill(landmark("reminders"), matchReminders(), reminders(), tokensReminder(), backupReminder());
  keepNamesCurrent();
  if (protocol() > 1) {
    startAlerts();
    await startServing();
  } else {
    document.querySelector('nav a[href="/matches"]')?.remove();
  }
  startLiveUpdates();
  return { page: pageAmong(protocol() > 1 ? [...MATCH_ROUTES, ...ROUTES] : ROUTES), homeFeed };
}
