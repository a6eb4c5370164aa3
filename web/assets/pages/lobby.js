// The duel lobby.

import { h } from "../lib/dom.js";
import { rememberQuery } from "../lib/router.js";
import { SET_CHOICES, namedSet } from "../lib/sets.js";
import { contestList } from "../parts/contests.js";
import { tabs } from "../parts/forms.js";
import { heading, link, section } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @type {import("../lib/router.js").Page} */
export function lobbyPage({ query, signal }) {
  /** @type {import("../lib/types.js").SetName | ""} */
  let set = namedSet(query) ?? "";
  const account = current()?.address;
  const open = contestList(
    signal,
    "duels",
    () => ({ set, status: "open", limit: 12 }),
    "Nobody is waiting for a rival. Open a duel, and be the first.",
  );
  const fought = contestList(
    signal,
    "duels",
    () => ({ set, status: "fought", limit: 6 }),
    "No duel has been fought yet.",
  );
  const mine = account
    ? contestList(signal, "duels", () => ({ set, account, limit: 6 }), "You have not duelled yet.")
    : null;
  const chooser = tabs("Set", [["", "All"], ...SET_CHOICES], set, (value) => {
    set = value;
    rememberQuery(new URLSearchParams(set ? { set } : {}));
    for (const list of [open, fought, mine]) void list?.refresh();
  });
  return [
    heading(
      "Duels",
      "One player shows a deck, and another answers it. Then the dice choose the order, and the fight.",
    ),
    h("div", "spread", chooser, link("/duels/new", "Open a duel", "button primary")),
    section("Open duels", open),
    mine && section("Your duels", mine),
    section("Latest replays", fought),
  ];
}
