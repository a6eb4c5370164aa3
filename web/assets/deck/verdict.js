// The server's word on a deck: why it is illegal, or how it fares against recent decks.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, plural } from "../lib/format.js";
import { bar, link } from "../parts/widgets.js";
import { checkDeck } from "../play.js";

const RECENT_DUELS = 10;

/** @param {{set: string, deck: string, owner: string, tier_cap: string | null}} subject */
export async function judge(subject) {
  /** @type {import("../lib/types.js").List<{id: number}>} */
  const recent = await get("duels", { set: subject.set, status: "fought", limit: RECENT_DUELS });
  return checkDeck({ ...subject, against: recent.items.map(({ id }) => id) });
}

/** @param {import("../play.js").DeckCheck} check */
export function verdict({ legal, problem, estimate }) {
  if (!legal) return h("p", "notice bad", problem);
  if (!estimate)
    return h("p", "notice good", "This deck is legal. There are no recent decks to try it against.");
  const rival = (/** @type {import("../play.js").Rival} */ { duel, side, win_percent }) =>
    h(
      "li",
      "",
      link(`/duels/${duel}`, `#${duel} ${side === 0 ? "opener" : "accepter"}`),
      bar(win_percent / 100),
      h("span", "", `${win_percent}%`),
    );
  return [
    h(
      "p",
      "notice good",
      `This deck is legal. It won ${estimate.win_percent}% of ${count(estimate.fights)} simulated fights.`,
    ),
    bar(estimate.win_percent / 100),
    h(
      "details",
      "",
      h("summary", "", `Against ${plural(estimate.rivals.length, "recent deck")}`),
      h("ul", "bars", estimate.rivals.map(rival)),
    ),
  ];
}
