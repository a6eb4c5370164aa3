// The match lobby.

import { can, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { successorNote } from "../older/notes.js";
import { contestList } from "../parts/contests.js";
import { heading, link, section } from "../parts/widgets.js";
import { config } from "../play.js";
import { current } from "../wallet.js";

/** @type {import("../lib/router.js").Page} */
export async function matchesPage({ signal }) {
  const { house } = await config();
  const account = current()?.address;
  /**
   * @param {import("../../types/routes.js").Query<"/v1/matches">} filter
   * @param {string} whenEmpty
   */
  const list = (filter, whenEmpty) => contestList(signal, "matches", () => filter, whenEmpty);
  return [
    heading(
      "Matches",
      "Natomon, turn by turn. Each turn both players choose in secret, with no wallet prompt, and the contract pays the winner.",
      link("/practice", "Practise", "button"),
      can("new_contests") && link("/matches/new", "Open a match", "button primary"),
    ),
    can("new_contests")
      ? house && live(signal, () => houseOffer(house), botInvitation)
      : successorNote("No match can be opened or accepted"),
    section("Open matches", list({ status: "open", limit: 12 }, "Nobody is waiting.")),
    account && section("Your matches", list({ account, limit: 6 }, "You have not played yet.")),
    section("Live now", list({ status: "playing", limit: 6 }, "Nobody is playing just now.")),
    section("Latest replays", list({ status: "settled", limit: 6 }, "No match has ended yet.")),
  ];
}

/**
 * The id of the match that the bot keeps open.
 * @param {string} house
 */
async function houseOffer(house) {
  const { items } = await get("matches", { account: house, status: "open" });
  return items.find(({ opener, overdue }) => opener === house && !overdue)?.id ?? null;
}

/** @param {number | null} id */
function botInvitation(id) {
  return h(
    "p",
    "notice",
    h(
      "span",
      "",
      "This site's bot plays anyone, for no stake.",
      id === null && " Its next match is on its way.",
    ),
    id !== null && link(`/matches/${id}`, "Play the bot", "button primary"),
  );
}
