// Players, ranked by fame or by rating.

import { protocol } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, namedSet } from "../lib/sets.js";
import { tabs } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { player } from "../parts/players.js";
import { empty } from "../parts/states.js";
import { heading, link, table } from "../parts/widgets.js";

/** @import { Leader, SetName } from "../lib/types.js" */
/** @typedef {SetName | "matches" | ""} Board A set's ratings in duels, the ratings in matches, or fame. */

/** @type {import("../lib/router.js").Page} */
export function leaderboardPage({ query, signal }) {
  const hasMatches = protocol() > 1;
  /** @type {Board} */
  let set = hasMatches && query.get("by") === "match_elo" ? "matches" : (namedSet(query) ?? "");

  /** @param {Leader[]} leaders */
  const ranking = (leaders) =>
    table(
      ["Rank", "Player", set ? "Rating" : "Fame", "Won", "Lost", "Drawn"],
      leaders.map(({ rank, address, elo, fame, wins, losses, draws }) => [
        h("span", `rank rank-${rank}`, rank),
        player(address),
        h("b", "", set ? elo : count(fame)),
        wins,
        losses,
        draws,
      ]),
    );
  const none = () =>
    empty(
      "Nobody is ranked here yet.",
      set === "matches"
        ? link("/matches", "Play a match", "button")
        : link("/duels", "Find a duel", "button"),
    );
  /** @returns {import("../../types/routes.js").Query<"/v1/leaderboard">} */
  const filter = () =>
    set === "matches" ? { by: "match_elo", limit: 25 } : { by: set ? "elo" : "fame", set, limit: 25 };
  const board = paged(signal, () => ["leaderboard", filter()], ranking, none);
  /** @type {[Board, string][]} */
  const boards = [["", "Fame"], ...SET_CHOICES];
  if (hasMatches) boards.splice(1, 0, ["matches", "Matches"]);
  const chooser = tabs("Ranking", boards, set, (value) => {
    set = value;
    rememberQuery(new URLSearchParams(set === "matches" ? { by: "match_elo" } : set ? { set } : {}));
    void board.refresh();
  });
  return [
    heading(
      "Leaders",
      hasMatches
        ? "Fame is won in Natomon duels and in matches. Matches, and each set's duels, also have their own Elo rating, which starts at 1500."
        : "Fame is won in Natomon duels. Each set also has its own Elo rating, which starts at 1500.",
    ),
    chooser,
    board,
  ];
}
