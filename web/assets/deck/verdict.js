// How a legal deck fares against its rivals.

import { h } from "../lib/dom.js";
import { count, plural } from "../lib/format.js";
import { bar, link } from "../parts/widgets.js";

/**
 * @param {import("../wasm/play.js").Odds} odds
 * @param {string} against The rivals' name.
 */
export function verdict({ win_percent, fights, draws, rivals }, against) {
  const drawn = draws > 0 ? `, and drew ${count(draws)}` : "";
  const text = `This deck is legal. It won ${win_percent}% of ${count(fights)} simulated fights against ${against}${drawn}.`;
  return [
    h("p", "notice good", text),
    bar(win_percent / 100),
    rivals.length > 1 &&
      h(
        "details",
        "",
        h("summary", "", `Against each of ${plural(rivals.length, "deck")}`),
        h("ul", "bars matchups", rivals.map(matchup)),
      ),
  ];
}

/** @param {import("../lib/types.js").Schemas["Matchup"]} rival */
function matchup({ duel, side, deck, win_percent }) {
  const name =
    duel === null
      ? h("code", "", deck)
      : link(`/duels/${duel}`, `#${duel} ${side === 0 ? "opener" : "accepter"}`);
  return h("li", "", name, bar(win_percent / 100), h("span", "", `${win_percent}%`));
}
