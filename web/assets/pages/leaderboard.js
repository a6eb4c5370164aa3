// Players, ranked by fame or by rating.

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

/** @type {import("../lib/router.js").Page} */
export function leaderboardPage({ query, signal }) {
  /** @type {SetName | ""} A set's ratings, or fame if empty. */
  let set = namedSet(query) ?? "";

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
  const none = () => empty("Nobody is ranked here yet.", link("/duels", "Find a duel", "button"));
  /** @returns {import("../../types/routes.js").Query<"/v1/leaderboard">} */
  const filter = () => ({ by: set ? "elo" : "fame", set, limit: 25 });
  const board = paged(signal, () => ["leaderboard", filter()], ranking, none);
  const chooser = tabs("Ranking", [["", "Fame"], ...SET_CHOICES], set, (value) => {
    set = value;
    rememberQuery(new URLSearchParams(set ? { set } : {}));
    void board.refresh();
  });
  return [
    heading(
      "Leaders",
      "Fame is won in Natomon duels. Each set also has its own Elo rating, which starts at 1500.",
    ),
    chooser,
    board,
  ];
}
