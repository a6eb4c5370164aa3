// What a match says besides its fight: the clock, what can be sent, and what has gone wrong.

import { h, redrawn } from "../lib/dom.js";
import { duration, plural } from "../lib/format.js";
import { playersOf } from "../matches/sides.js";
import { awaitsBlock } from "../outbox/entries.js";
import { repeatsOf } from "../outbox/under-way.js";
import { actionButton } from "../parts/actions.js";
import { button } from "../parts/forms.js";
import { playerName } from "../parts/players.js";
import { transact } from "../parts/transact.js";
import { onItsWay } from "../parts/waiting.js";
import { signedIn } from "../wallet.js";

/** @import { Attendance } from "../matches/attending.js" */

const ELSEWHERE =
  "Another tab is playing this match, so this one only watches. It takes over if that one closes.";
const KEYLESS =
  "This browser does not hold your key to this match, so it can't make your moves. Play from where you staked.";

/** @param {() => void} takeOver */
export function matchNotices(takeOver) {
  /** @type {Attendance} */
  let latest;
  const clock = h("p", { class: "notice clock", role: "timer" });

  function view() {
    const { role, trouble, errand, plan, offer } = latest;
    const isBusy = errand ? errand.busy : offer !== null && isOnItsWay(offer);
    return {
      role,
      trouble,
      notice: plan.notice,
      problem: errand?.problem,
      held: errand?.held,
      sending: isBusy && !errand?.problem && !errand?.prompting && Boolean(plan.duty ?? offer),
      offered: isBusy ? null : offerWording(latest),
    };
  }

  function takeOffer() {
    const { runner, offer, role } = latest;
    return offer && (role === "player" ? runner.send(offer) : transact(offer));
  }

  /** @param {ReturnType<typeof view>} shown */
  function draw({ role, trouble, problem, notice, held, sending, offered }) {
    const line = (/** @type {string} */ text, /** @type {Node} */ control) =>
      h("p", "notice", h("span", "", text), control);
    return [
      role === "elsewhere" && line(ELSEWHERE, button("Play here", takeOver)),
      role === "keyless" && h("p", "notice bad", KEYLESS),
      notice && h("p", "notice", notice),
      trouble && h("p", "notice bad", trouble),
      problem &&
        h(
          "p",
          { class: "notice bad", role: "alert" },
          h("span", "", `The match needs a transaction from you. ${problem}`),
          held && button("Sign it now", () => latest.runner.retry(), { class: "primary" }),
        ),
      sending && onItsWay("Your transaction is on its way to a block."),
      offered && line(offered.text, actionButton(offered.label, takeOffer)),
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

/** @param {import("../play.js").Action} action */
function isOnItsWay(action) {
  return repeatsOf(action, signedIn().address).some(awaitsBlock);
}

/** @param {boolean} hasBegun */
function atTheEnd(hasBegun) {
  return hasBegun ? "the match is forfeit" : "both sides are refunded";
}

/** @param {Attendance} attendance */
function offerWording({ offer, role, match, plan, hasBegun }) {
  if (offer?.type === "close_match") {
    const startsLastCall = match.offer !== null && match.late_side !== null && match.last_call_ends === null;
    return startsLastCall
      ? {
          label: "Start last call",
          text: "The deadline has passed. After a last call, a second transaction closes the match.",
        }
      : { label: "Close match", text: "The deadline has passed." };
  }
  // A tab that only watches leaves the clock to the tab that plays.
  if (!offer || (role !== "player" && role !== "keyless")) return null;
  if (plan.phase === "unrecorded" && offer.type === "advance_match")
    return {
      label: "Record the result",
      text: "Anyone may record the result, and so earn the settlement fee.",
    };
  const limit = `move within ${duration(match.window ?? 0)}, or ${atTheEnd(hasBegun)}.`;
  return offer.type === "advance_match"
    ? {
        label: "Hurry them",
        text: `Your opponent is silent. For one transaction's fee, they must ${limit}`,
      }
    : {
        label: "Start the clock",
        text: `To free the stakes, start the clock. Whoever is next, which may be you, must then ${limit}`,
      };
}

/** @param {Attendance} attendance */
function clockText({ plan: { clock, side }, match, hasBegun }) {
  if (!clock || clock.against === null) return "";
  const who =
    clock.against === side ? "You have" : `${playerName(playersOf(match)[clock.against] ?? "")} has`;
  const task = `to ${match.status === "accepted" ? "reveal" : "move"}, or ${atTheEnd(hasBegun)}.`;
  if (clock.seconds > 0) return `${who} ${duration(clock.seconds)} ${task}`;
  if (clock.blocks === 0) return "";
  // Today's blocks count only from the first close, and an older game's count from the hurry.
  if (match.offer !== null && match.last_call_ends === null)
    return clock.against === side ? `Your time is up. You have until the last call ends ${task}` : "";
  return `${match.last_call_ends === null ? "" : "Last call. "}${who} ${plural(clock.blocks, "more block")} ${task}`;
}
