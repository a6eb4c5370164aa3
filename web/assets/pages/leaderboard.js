// Players, ranked by fame, by rating or by their cards.

import { can } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, namedSet } from "../lib/sets.js";
import { tabs } from "../parts/forms.js";
import { paged } from "../parts/pager.js";
import { player } from "../parts/players.js";
import { empty } from "../parts/states.js";
import { heading, link, table } from "../parts/widgets.js";

/** @import { Leader, SetName } from "../lib/types.js" */
/** @typedef {SetName | "matches" | "cards" | ""} Board A set's ratings in duels, those in matches, holdings, or fame. */

/** @type {import("../lib/router.js").Page} */
export function leaderboardPage({ query, signal }) {
  const hasMatches = can("matches");
  /** @type {Board} */
  let set = hasMatches && query.get("by") === "match_elo" ? "matches" : (namedSet(query) ?? "");
  if (query.get("by") === "cards") set = "cards";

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
  function board() {
    if (set === "cards") return paged(shown.signal, () => ["accounts", { limit: 25 }], holdings, none);
    /** @type {import("../../types/routes.js").Query<"/v1/leaderboard">} */
    const filter = set === "matches" ? { by: "match_elo" } : { by: set ? "elo" : "fame", set };
    return paged(shown.signal, () => ["leaderboard", { ...filter, limit: 25 }], ranking, none);
  }
  let shown = new AbortController();
  signal.addEventListener("abort", () => shown.abort());
  const content = h("div", "", board());
  /** @type {[Board, string][]} */
  const boards = [["", "Fame"], ...SET_CHOICES, ["cards", "Most cards"]];
  if (hasMatches) boards.splice(1, 0, ["matches", "Matches"]);
  const chooser = tabs("Ranking", boards, set, (value) => {
    set = value;
    const by = set === "matches" ? "match_elo" : set === "cards" ? set : null;
    rememberQuery(new URLSearchParams(by ? { by } : set ? { set } : {}));
    shown.abort();
    shown = new AbortController();
    fill(content, board());
  });
  return [
    heading(
      "Leaders",
      hasMatches
        ? "Fame is won in Natomon duels and in matches. Matches, and each set's duels, also have their own Elo rating, which starts at 1500."
        : "Fame is won in Natomon duels. Each set also has its own Elo rating, which starts at 1500.",
    ),
    chooser,
    content,
  ];
}

/** @param {import("../lib/types.js").Schemas["Holder"][]} holders */
function holdings(holders) {
  return table(
    ["Rank", "Player", "Cards"],
    holders.map(({ rank, address, cards }) => [
      h("span", `rank rank-${rank}`, rank),
      player(address),
      h("b", "", count(cards)),
    ]),
  );
}
