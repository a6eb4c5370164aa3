// Players, ranked on a ladder, by fame, by rating or by their cards.

import { SET_CHOICES, namedSet } from "../cards";
import { hasLadder } from "../ladder/sets";
import { setSearch, useSearch } from "../lib";
import { can } from "../server";
import { type Content, Page, Tabs, link, problem } from "../ui";
import { LadderBoard } from "./LadderBoard";
import { friendButtons, shareBox } from "./friend-controls";
import { readFriends } from "./friends";
import { Holders, Standings } from "./tables";

type Board = keyof typeof NAMES;

/** By the value of `by` in the page's address. */
const NAMES = { ladder: "Ladder", fame: "Fame", match_elo: "Matches", elo: "Duels", cards: "Most cards" };

const isInGame = (board: Board) =>
  board === "ladder" ? can("ladders") : board !== "match_elo" || can("matches");

function leadOf(board: Board): string {
  return {
    ladder:
      "Each ladder has an Elo rating, which starts at 1500 every season, and allows for each deck's might.",
    fame: `Fame is won in Natomon duels${can("matches") ? " and in matches" : ""}.`,
    match_elo: "Matches have their own Elo rating, which starts at 1500.",
    elo: "Each set's duels have their own Elo rating, which starts at 1500.",
    cards: "Who holds the most cards, of all three sets.",
  }[board];
}

export function LeaderboardPage(): Content {
  const search = useSearch();
  const boards = (Object.keys(NAMES) as Board[]).filter(isInGame);
  // A link that names only a set is to that set's duels.
  const board = boards.find((it) => it === search.get("by")) ?? (namedSet(search) ? "elo" : boards[0]);
  const sets = SET_CHOICES.filter(([set]) => board !== "ladder" || hasLadder(set));
  const [set] = sets.find(([it]) => it === namedSet(search)) ?? sets[0];
  const { accounts: friends, problem: flaw } = readFriends(search.get("accounts") ?? "");

  const setTabs = (
    <Tabs label="Set" choices={sets} value={set} onChange={(set) => setSearch({ by: board, set })} />
  );
  const duels = link(board === "elo" ? `/duels?set=${set}` : "/duels", "Find a duel", "button");
  const views = {
    ladder: hasLadder(set) && <LadderBoard set={set} friends={friends} children={setTabs} />,
    fame: <Standings order={{ by: "fame" }} friends={friends} wayOn={duels} />,
    match_elo: (
      <Standings
        order={{ by: "match_elo" }}
        friends={friends}
        wayOn={link("/matches", "Play a match", "button")}
      />
    ),
    elo: [setTabs, <Standings order={{ by: "elo", set }} friends={friends} wayOn={duels} />],
    cards: <Holders friends={friends} />,
  };
  const choices = boards.map((it) => [it, NAMES[it]] as const);
  return (
    <Page
      title={friends.length > 0 ? "Leaders among friends" : "Leaders"}
      lead={leadOf(board)}
      actions={friendButtons(friends)}
    >
      {flaw && problem(`Part of this link's list is left out. ${flaw}`)}
      {friends.length > 0 && shareBox(friends)}
      <Tabs label="Ranking" choices={choices} value={board} onChange={(by) => setSearch({ by })} />
      {views[board]}
    </Page>
  );
}
