// Players, ranked by fame, by rating or by their cards.

import { player } from "../accounts";
import { SETS, SET_CHOICES, namedSet } from "../cards";
import { count, setSearch, useSearch } from "../lib";
import { type Schemas, type SetName, can } from "../server";
import { type Choices, type Content, Page, Paged, Table, Tabs, empty, link } from "../ui";

type Standing = Schemas["Standing"];

const LIMIT = 25;
const WITH_MATCHES =
  "Fame is won in Natomon duels and in matches. Matches, and each set's duels, also have their own Elo rating, which starts at 1500.";
const WITHOUT_MATCHES =
  "Fame is won in Natomon duels. Each set also has its own Elo rating, which starts at 1500.";

export function LeaderboardPage(): Content {
  const search = useSearch();
  const [asked, set] = [search.get("by"), namedSet(search)];
  const board = asked === "cards" || (asked === "match_elo" && can("matches")) ? asked : (set ?? "");
  const ofMatches: Choices = can("matches") ? [["match_elo", "Matches"]] : [];
  const boards: Choices = [["", "Fame"], ...ofMatches, ...SET_CHOICES, ["cards", "Most cards"]];
  const choose = (it: string) => setSearch(it in SETS ? { by: "", set: it } : { by: it, set: "" });
  const holders = <Paged route="/v1/accounts" params={{ limit: LIMIT }} draw={holdings} />;
  const lead = can("matches") ? WITH_MATCHES : WITHOUT_MATCHES;
  return (
    <Page title="Leaders" lead={lead}>
      <Tabs label="Ranking" choices={boards} value={board} onChange={choose} />
      {board === "cards" ? holders : <Standings key={board} board={board} />}
    </Page>
  );
}

/** The board with no name is that of fame. */
function Standings({ board }: { board: SetName | "match_elo" | "" }): Content {
  const order = board === "match_elo" ? { by: board } : ({ by: board ? "elo" : "fame", set: board } as const);
  const columns = ["Rank", "Player", board ? "Rating" : "Fame", "Won", "Lost", "Drawn"];
  const score = ({ elo, fame }: Standing) => (board ? elo : count(fame));
  const row = (it: Standing) => [...ranked(it, score(it)), it.wins, it.losses, it.draws];
  const duels = link(board ? `/duels?set=${board}` : "/duels", "Find a duel", "button");
  const wayOn = board === "match_elo" ? link("/matches", "Play a match", "button") : duels;
  const none = empty("Nobody is ranked here yet.", wayOn);
  const draw = (all: Standing[]) => (all.length > 0 ? <Table columns={columns} rows={all.map(row)} /> : none);
  return <Paged route="/v1/leaderboard" params={{ ...order, limit: LIMIT }} draw={draw} />;
}

function holdings(holders: Schemas["Holder"][]): Content {
  if (holders.length === 0) return empty("Nobody holds a card yet.", link("/mint", "Mint some", "button"));
  const rows = holders.map((it) => ranked(it, count(it.cards)));
  return <Table columns={["Rank", "Player", "Cards"]} rows={rows} />;
}

function ranked({ rank, address }: { rank: number; address: string }, score: number | string): Content[] {
  return [<span class={`rank rank-${rank}`}>{rank}</span>, player(address), <b>{score}</b>];
}
