// A fight against wild monsters.

import { get } from "../lib/api.js";
import { live } from "../lib/live.js";
import { lookAhead, outlook } from "../lib/queue.js";
import { cardName } from "../parts/cards.js";
import { lineupPanel } from "../parts/contests.js";
import { player } from "../parts/players.js";
import { refundNotice, resultWait } from "../parts/waiting.js";
import { heading, link, seedNote } from "../parts/widgets.js";
import { replayPlayer } from "../replay/player.js";
import { levelAfterWin } from "../wasm/play.js";

/** @import { FullChallenge } from "../lib/types.js" */

/** @type {import("../lib/router.js").Page} */
export function challengePage({ id, signal }) {
  /** @type {FullChallenge | undefined} Kept, so that the index catching up doesn't restart the replay. */
  let fought;

  async function load() {
    const challenge = fought ?? (await get(`challenges/${id}`));
    const ahead = challenge.replay ? null : await lookAhead(id);
    if (challenge.replay) fought = challenge;
    else if (ahead?.status === "settled" && ahead.result)
      fought = { ...challenge, ...ahead.result.challenge, seed: ahead.result.seed };
    const isRefunded = challenge.status === "refunded" || ahead?.status === "refunded";
    return { challenge: fought ?? challenge, isRefunded, wait: !fought && !isRefunded && outlook(ahead) };
  }

  return live(
    signal,
    load,
    ({ challenge: { account, lineup, replay, seed }, isRefunded, wait }) => [
      heading(
        `Challenge #${id}`,
        [player(account), " takes on the Battle Center."],
        link("/decks", "Challenge again", "button"),
      ),
      replay &&
        replayPlayer(signal, replay, [account, null], [lineup, []], replay.winner === 0 && rises(lineup)),
      wait && resultWait(wait),
      isRefunded && refundNotice(),
      lineupPanel("The deck", account, lineup),
      seedNote(seed),
    ],
    ({ wait }) => Boolean(wait),
  );
}

/** @param {FullChallenge["lineup"]} lineup */
function rises(lineup) {
  const told = lineup.map(({ card }) => {
    const level = levelAfterWin(card.encoded);
    const isAtTheTop = "level" in card && card.level === level;
    return `${cardName(card)} ${isAtTheTop ? "is at the top level," : "rises to level"} ${level}.`;
  });
  return told.join(" ");
}
