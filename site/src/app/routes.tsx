// Which page lives at which address. The server has its own list of the sections.

import { GuestPage } from "../accounts/GuestPage";
import { CardPage } from "../cards/CardPage";
import { AccountPage } from "../collection/AccountPage";
import { LobbyPage } from "../contests/LobbyPage";
import { NewContestPage } from "../contests/NewContestPage";
import { ChallengePage } from "../decks/ChallengePage";
import { DecksPage } from "../decks/DecksPage";
import { PracticeDecksPage } from "../decks/PracticeDecksPage";
import { DuelPage } from "../duels/DuelPage";
import { ForgePage } from "../forge/ForgePage";
import { CataloguePage } from "../gallery/CataloguePage";
import { GalleryPage } from "../gallery/GalleryPage";
import { StatsPage } from "../gallery/StatsPage";
import { HomePage } from "../home/HomePage";
import { FightPage } from "../ladder/FightPage";
import { LadderPage } from "../ladder/LadderPage";
import { LeaderboardPage } from "../leaders/LeaderboardPage";
import { HistoryPage } from "../market/HistoryPage";
import { MarketPage } from "../market/MarketPage";
import { SellPage } from "../market/SellPage";
import { MatchPage } from "../matches/MatchPage";
import { MintPage } from "../mint/MintPage";
import { RequestPage } from "../mint/RequestPage";
import { PracticePage } from "../practice/PracticePage";
import { RulesPage } from "../rules/RulesPage";
import { can } from "../server";
import { TournamentPage } from "../tournaments/TournamentPage";
import { TournamentsPage } from "../tournaments/TournamentsPage";
import { type Content, Page, empty, link } from "../ui";
import { OnceStarted } from "./startup";

/** A route's pattern matches a whole path, and its group is the page's `id`. */
type Routes = Record<string, (props: { id: string }) => Content>;

/** These need no chain. */
const OPEN_ROUTES: Routes = { "/": HomePage, "/practice": PracticePage, "/rules(?:/([\\w-]+))?": RulesPage };

const GAME_ROUTES: Routes = {
  "/accounts/(\\w+)": AccountPage,
  "/cards": GalleryPage,
  "/cards/(\\d+)": CardPage,
  "/catalogue": CataloguePage,
  "/challenges/(\\d+)": ChallengePage,
  "/decks": DecksPage,
  "/duels": () => <LobbyPage kind="duel" />,
  "/duels/new": () => <NewContestPage kind="duel" />,
  "/duels/(\\d+)": DuelPage,
  "/forge": ForgePage,
  "/guest": GuestPage,
  "/history": HistoryPage,
  "/ladder": LadderPage,
  "/ladder/(\\d+)": FightPage,
  "/leaderboard": LeaderboardPage,
  "/market": MarketPage,
  "/mint": MintPage,
  "/practice/decks": PracticeDecksPage,
  "/requests/(\\d+)": RequestPage,
  "/sell": SellPage,
  "/stats": StatsPage,
  "/tournaments": TournamentsPage,
  "/tournaments/(\\d+)": TournamentPage,
};

const MATCH_ROUTES: Routes = {
  "/matches": () => <LobbyPage kind="match" />,
  "/matches/new": () => <NewContestPage kind="match" />,
  "/matches/(\\d+)": MatchPage,
};

export function pageAt(path: string): Content {
  const gamePage = () => among({ ...GAME_ROUTES, ...(can("matches") && MATCH_ROUTES) }, path) ?? noSuchPage();
  const isMatch = /^\/matches\/\d/.test(path);
  return among(OPEN_ROUTES, path) ?? <OnceStarted indexOptional={isMatch}>{gamePage}</OnceStarted>;
}

function among(routes: Routes, path: string): Content {
  for (const [pattern, Shown] of Object.entries(routes)) {
    const found = new RegExp(`^${pattern}$`).exec(path);
    if (found) return <Shown id={found[1]} />;
  }
}

function noSuchPage(): Content {
  return (
    <Page title="No such page">
      {empty("Nothing lives at this address.", link("/", "Go home", "button"))}
    </Page>
  );
}
