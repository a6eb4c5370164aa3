// The part of the site that needs a chain: the wallet, the outbox, live updates and their pages.

import { can, getStats, loadDeployment, useProtocol } from "./lib/api.js";
import { observeTime, tickClocks } from "./lib/clock.js";
import { landmark } from "./lib/dom.js";
import { useToken } from "./lib/format.js";
import { onHealthChange, watchHealth } from "./lib/health.js";
import { refreshAll, startLiveUpdates } from "./lib/live.js";
import { pageAmong, reload } from "./lib/router.js";
import { insist, showMeanwhile } from "./lib/startup.js";
import { loadLogic } from "./lib/wasm.js";
import { matchReminders, startAlerts } from "./matches/alerts.js";
import { startServing } from "./matches/serving.js";
import { startRevealing } from "./older/reveals.js";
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
import { drawAccountMenu } from "./parts/account-menu.js";
import { backupReminder } from "./parts/guest.js";
import { movedNotice } from "./parts/lineage.js";
import { showOutages } from "./parts/outages.js";
import { keepNamesCurrent, labelBot } from "./parts/players.js";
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

const MATCH_PATH = /^\/matches\/(\d+)$/;
/** @type {typeof ROUTES} */
const MATCH_ROUTES = [
  [/^\/matches$/, matchesPage],
  [/^\/matches\/new$/, newMatchPage],
  [MATCH_PATH, matchPage],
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
  await insist(loadLogic);
  const { token, house, contract, version } = await config();
  useToken(token);
  labelBot(house);
  useProtocol(version);
  // Reveals and matches have deadlines, so they wait only for the wallet, and not for the index.
  const serving = restore().then(async () => {
    if (can("revealing_decks")) landmark("reminders").append(startRevealing(contract));
    if (!can("matches")) return document.querySelector('nav a[href="/matches"]')?.remove();
    landmark("reminders").append(matchReminders());
    startAlerts();
    await startServing();
  });
  const readIndex = () =>
    Promise.all([loadDeployment(), getStats().then(({ time }) => observeTime(time))]).catch((error) => {
      if (can("matches")) void serving.then(() => showMeanwhile(MATCH_PATH, matchPage));
      throw error;
    });
  await Promise.all([serving, insist(readIndex)]);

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
  landmark("reminders").append(...movedNotice(), tokensReminder(), backupReminder());
  keepNamesCurrent();
  startLiveUpdates();
  return { page: pageAmong(can("matches") ? [...MATCH_ROUTES, ...ROUTES] : ROUTES), homeFeed };
}
