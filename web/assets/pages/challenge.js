// A fight against wild monsters.

import { get } from "../lib/api.js";
import { live } from "../lib/live.js";
import { lineupPanel } from "../parts/duels.js";
import { beaconWait } from "../parts/states.js";
import { heading, link, player, playerName, seedNote } from "../parts/widgets.js";
import { replayPlayer } from "../replay/player.js";

/** @type {import("../lib/router.js").Page} */
export function challengePage({ id, signal }) {
  return live(
    signal,
    () => get(`challenges/${id}`),
    (/** @type {import("../lib/types.js").FullChallenge} */ { account, lineup, replay, seed }) => [
      heading(
        `Challenge #${id}`,
        [player(account), " takes on the Battle Center."],
        link("/decks", "Challenge again", "button"),
      ),
      replay ? replayPlayer(signal, replay, [playerName(account), "The wild"], [lineup, []]) : beaconWait(),
      lineupPanel("The deck", account, lineup),
      seedNote(seed),
    ],
  );
}
