// What a match says besides its fight: the clock, what can be sent, and what has gone wrong.

import { h, redrawn } from "../lib/dom.js";
import { duration, plural } from "../lib/format.js";
import { playersOf } from "../matches/sides.js";
import { isUnderWay } from "../outbox/under-way.js";
import { actionButton } from "../parts/actions.js";
import { button } from "../parts/forms.js";
import { playerName } from "../parts/players.js";
import { transact } from "../parts/transact.js";
import { onItsWay } from "../parts/waiting.js";
import { current } from "../wallet.js";

/** @import { Attendance } from "../matches/attending.js" */

const ELSEWHERE =
  "Another tab is playing this match, so this one only watches. It takes over if that one closes.";
const KEYLESS =
  "This browser does not hold your key to this match, so it can only watch. Play from where you staked.";

/** @param {() => void} takeOver */
export function matchNotices(takeOver) {
  /** @type {Attendance} */
  let latest;
  const clock = h("p", { class: "notice clock", role: "timer" });

  function view() {
    const { role, trouble, errand, plan, match } = latest;
    const isClosing = isUnderWay({ type: "close_match", id: match.id });
    return {
      role,
      trouble,
      problem: errand?.problem,
      held: errand?.held,
      sending: Boolean(errand?.busy && !errand.problem && !errand.prompting && (plan.duty ?? plan.offer)),
      window: plan.offer?.type === "advance_match" && !errand?.busy ? match.window : null,
      // Anyone may close a match, so a lost key does not stand in the way.
      closes: plan.phase === "overdue" && Boolean(current()) && !(errand ? errand.busy : isClosing),
    };
  }

  function takeOffer() {
    const { runner, plan, role, match } = latest;
    if (role === "player") return plan.offer && runner.send(plan.offer);
    return transact({ type: "close_match", id: match.id });
  }

  /** @param {ReturnType<typeof view>} shown */
  function draw({ role, trouble, problem, held, sending, window, closes }) {
    const line = (/** @type {string} */ text, /** @type {Node} */ control) =>
      h("p", "notice", h("span", "", text), control);
    return [
      role === "elsewhere" && line(ELSEWHERE, button("Play here", takeOver)),
      role === "keyless" && h("p", "notice bad", KEYLESS),
      trouble && h("p", "notice bad", trouble),
      problem &&
        h(
          "p",
          { class: "notice bad", role: "alert" },
          h("span", "", `The match needs a transaction from you. ${problem}`),
          held && button("Sign it now", () => latest.runner.retry(), { class: "primary" }),
        ),
      sending && onItsWay("Your transaction is on its way to a block."),
      window !== null &&
        line(
          `Your opponent is silent. For one transaction's fee, they must move within ${duration(window)} or forfeit.`,
          actionButton("Hurry them", takeOffer),
        ),
      closes && line("The deadline has passed.", actionButton("Close match", takeOffer)),
    ];
  }

  const lines = redrawn(h("div", { class: "stack", "aria-live": "polite" }), draw);

  /** @param {Attendance} attendance */
  function show(attendance) {
    latest = attendance;
    const { side, clock: running } = attendance.plan;
    clock.textContent = clockText(attendance);
    clock.classList.toggle("bad", side !== null && running?.against === side);
    lines.show(view());
  }

  return Object.assign(h("div", "match-notices", clock, lines), { show });
}

/** @param {Attendance} attendance */
function clockText({ plan: { clock, side, phase }, match }) {
  if (!clock || clock.against === null || phase === "overdue") return "";
  const who =
    clock.against === side ? "You have" : `${playerName(playersOf(match)[clock.against] ?? "")} has`;
  const left = clock.seconds > 0 ? duration(clock.seconds) : plural(Math.max(clock.blocks, 1), "more block");
  return `${who} ${left} to ${match.status === "accepted" ? "reveal" : "move"}, or the match is forfeit.`;
}
