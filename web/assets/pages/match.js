// One match, at whatever step it has reached.

import { matchArena } from "../arena/arena.js";
import { matchNotices } from "../arena/notices.js";
import { lineupPanels, matchPrelude } from "../arena/prelude.js";
import { matchResult, rematchOffer } from "../arena/result.js";
import { get } from "../lib/api.js";
import { fill, h, redrawn } from "../lib/dom.js";
import { live, onRefresh } from "../lib/live.js";
import { reload } from "../lib/router.js";
import { abandonedFight } from "../matches/abandoned.js";
import { attend } from "../matches/attending.js";
import { earlierMatch } from "../matches/rematch.js";
import { hasEnded, playersOf } from "../matches/sides.js";
import { contestTerms, ratedPlayer, statusTag } from "../parts/contests.js";
import { button } from "../parts/forms.js";
import { loading } from "../parts/states.js";
import { heading } from "../parts/widgets.js";
import { config, request } from "../play.js";
import { replayPlayer } from "../replay/player.js";
import { current } from "../wallet.js";

/**
 * @import { Ending } from "../arena/result.js"
 * @import { FullContest, ContestSummary } from "../lib/types.js"
 * @import { Attendance } from "../matches/attending.js"
 */

/** @type {import("../lib/router.js").Page} */
export async function matchPage({ id, query, signal }) {
  // A match is played without the index, and one that is over is shown without the node.
  const indexed = await get(`matches/${id}`).catch(() => null);
  if (signal.aborted) return null;
  if (indexed && hasEnded(indexed)) return finished(signal, indexed);
  const me = current()?.address;
  const [{ contract }, match, earlier] = await Promise.all([
    config(),
    request(`/play/matches/${id}`),
    me ? earlierMatch(query, me) : null,
  ]);
  return signal.aborted ? null : unfinished(signal, contract, match, indexed, earlier?.deck);
}

/**
 * @param {ContestSummary} match
 * @param {FullContest | null} indexed
 */
function headline(match, indexed, overdue = false) {
  const { id, opener, status, set, stake, tier_cap, might_cap, fame_cap, window, commitment } = match;
  const terms = { set, stake, tier_cap, might_cap, fame_cap, window, commitment };
  const rival = match.accepter ?? match.opponent;
  return { id, opener, rival, terms, status, overdue, ratings: indexed?.ratings };
}

/** @param {ReturnType<typeof headline>} match */
function title(match) {
  const { id, opener, rival, ratings } = match;
  const sides = [
    ratedPlayer(opener, ratings?.[0]),
    " vs ",
    rival ? ratedPlayer(rival, ratings?.[1]) : "anyone",
  ];
  return heading(`Match #${id}`, [sides, " · ", contestTerms(match.terms)], statusTag(match));
}

/**
 * @param {AbortSignal} signal
 * @param {FullContest} match
 */
async function finished(signal, match) {
  const replay = match.replay ?? (await abandonedFight(match).catch(() => null));
  if (signal.aborted) return null;
  const result = live(
    signal,
    () => rematchOffer(match),
    (offer) => h("div", "panel", matchResult({ match, winner: match.winner, rated: match, offer })),
  );
  return [
    title(headline(match, match)),
    replay && replayPlayer(signal, replay, playersOf(match), match.lineups),
    result,
    h("div", "columns", lineupPanels(match)),
  ];
}

/**
 * @param {AbortSignal} signal
 * @param {string} contract
 * @param {ContestSummary} first
 * @param {FullContest | null} indexed
 * @param {string | null} [deck]
 */
function unfinished(signal, contract, first, indexed, deck) {
  /** @type {Attendance | undefined} */
  let latest;
  /** @type {number | null} */
  let offer = null;
  /** @type {ReturnType<typeof matchArena> | null} */
  let arena = null;
  /** @type {string | undefined} The pairing that the arena was made for. A reorg can undo or replace it. */
  let staged;
  let staging = new AbortController();

  const header = redrawn(h("div"), title);
  const body = h("div", "stack wide", loading());
  const notices = matchNotices(() => attendance.takeOver());
  const prelude = matchPrelude(signal, deck);
  const result = redrawn(h("div", "ending"), (/** @type {Ending | null} */ ending) => {
    const replay = ending?.rated && Boolean(latest?.battle?.log.length) && button("Watch the replay", reload);
    return ending && matchResult(ending, replay);
  });

  function draw() {
    if (!latest || signal.aborted) return;
    const { match, plan, battle } = latest;
    const pairing = battle ? [battle.decks, match.keys].join() : "";
    if (pairing !== staged) {
      staging.abort();
      [staged, staging] = [pairing, new AbortController()];
      arena = battle && matchArena(AbortSignal.any([signal, staging.signal]), match, notices, result);
      result.hidden = false;
      fill(body, arena ?? [prelude.step, notices, result, prelude.teams]);
      // The button that accepted may be far down the page.
      if (arena) window.scrollTo(0, 0);
    }
    header.show(headline(match, indexed, plan.phase === "overdue"));
    notices.show(latest);
    result.show(ending(latest));
    if (arena && battle) arena.show({ ...latest, battle });
    else prelude.show(latest);
  }

  /**
   * @param {Attendance} attendance
   * @returns {Ending | null}
   */
  function ending({ match: sighted, battle }) {
    // The sighting changes with every block, and would redraw the buttons under the player's finger.
    const match = { ...sighted, sighting: "" };
    const rated = indexed && hasEnded(indexed) ? indexed : null;
    if (hasEnded(match)) return { match, winner: match.winner, rated, offer };
    return battle?.over ? { match, winner: battle.winner, rated, offer } : null;
  }

  let readings = 0;
  async function readIndex() {
    const turn = ++readings;
    const match = await get(`matches/${first.id}`).catch(() => indexed);
    const rematch =
      latest && hasEnded(latest.match) ? await rematchOffer(latest.match).catch(() => offer) : null;
    if (turn !== readings) return;
    [indexed, offer] = [match, rematch];
    draw();
  }

  header.show(headline(first, indexed));
  onRefresh(readIndex, signal);
  const attendance = attend(contract, first, current()?.address, signal, (now) => {
    const hasJustEnded = hasEnded(now.match) && now.match.status !== latest?.match.status;
    latest = now;
    draw();
    if (hasJustEnded) void readIndex();
  });
  return [header, body];
}
