// One match as its page sees it: through the player's seat if this tab has it, and else as a spectator.

import { runMatch } from "./runner.js";
import { askFor, markShown, onPostsChange, postOf } from "./serving.js";
import { hasEnded, keyOf } from "./sides.js";

/**
 * @import { MatchState, Runner } from "./runner.js"
 * @typedef {"player" | "spectator" | "elsewhere" | "keyless"} Role `elsewhere`: another tab plays.
 * @typedef {MatchState & {role: Role, runner: Runner}} Attendance
 */

/**
 * @param {string} contract
 * @param {import("../lib/types.js").ContestSummary} first The match as it was when the page opened.
 * @param {string | undefined} account
 * @param {AbortSignal} signal
 * @param {(attendance: Attendance) => void} show
 */
export function attend(contract, first, account, signal, show) {
  let match = first;
  /** @type {{runner: Runner, stop: AbortController} | null} */
  let watching = null;
  let insists = false;
  let isOver = false;

  function watch() {
    const stop = new AbortController();
    return {
      runner: runMatch(contract, match.id, null, AbortSignal.any([signal, stop.signal]), update),
      stop,
    };
  }

  function update() {
    if (isOver || signal.aborted) return;
    const key = keyOf(match, account);
    const post = postOf(key);
    const own = post?.runner?.state() ? post.runner : null;
    if (own) {
      watching?.stop.abort();
      [watching, insists] = [null, false];
    }
    const runner = own ?? (watching ??= watch()).runner;
    if (key && post?.elsewhere) askFor(key, insists);

    const state = runner.state();
    if (!state) return;
    match = state.match;
    if (keyOf(match, account) !== key) return update();
    isOver = state.plan.phase === "over";
    /** @type {Role} */
    let role = own ? "player" : "spectator";
    if (!own && key && !hasEnded(match)) role = !post ? "keyless" : post.elsewhere ? "elsewhere" : role;
    show({ ...state, role, runner });
  }

  markShown(match.id, signal);
  onPostsChange(update, signal);
  update();
  return {
    /** Moves the seat here from the tab that has it. */
    takeOver() {
      insists = true;
      update();
    },
  };
}
