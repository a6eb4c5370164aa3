// The match lobby.

import { matchList } from "../parts/matches.js";
import { heading, link, section } from "../parts/widgets.js";
import { current } from "../wallet.js";

/** @type {import("../lib/router.js").Page} */
export function matchesPage({ signal }) {
  const account = current()?.address;
  return [
    heading(
      "Matches",
      "Natomon, turn by turn. Each turn both players choose in secret, with no wallet prompt, and the contract pays the winner.",
      link("/matches/new", "Open a match", "button primary"),
    ),
    section(
      "Waiting for a rival",
      matchList(signal, { status: "open", limit: 12 }, "Nobody is waiting. Open a match, and be the first."),
    ),
    account && section("Your matches", matchList(signal, { account, limit: 6 }, "You have not played yet.")),
    section("Live now", matchList(signal, { status: "playing", limit: 6 }, "Nobody is playing just now.")),
    section("Latest replays", matchList(signal, { status: "settled", limit: 6 }, "No match has ended yet.")),
  ];
}
