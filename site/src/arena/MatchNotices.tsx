// What a match says besides its fight: the clock, what can be sent, and what has gone wrong.

import { me, playerName } from "../accounts";
import { duration, plural } from "../lib";
import type { Attendance } from "../matches/attending";
import { playersOf } from "../matches/sides";
import { awaitsBlock, repeatsOf, transact } from "../outbox";
import { type Content, button, notice, onItsWay, problem } from "../ui";

const ELSEWHERE =
  "Another tab is playing this match, so this one only watches. It takes over if that one closes.";
const KEYLESS =
  "This browser does not hold your key to this match, so it can't make your moves. Play from where you staked.";
const PASSED = "The deadline has passed.";

export const isHurried = ({ plan }: Attendance): boolean =>
  plan.side !== null && plan.clock?.against === plan.side;
const penalty = ({ hasBegun }: Attendance) =>
  hasBegun ? "the match is forfeit." : "both sides are refunded.";

export function MatchNotices({ of }: { of: Attendance }): Content {
  const { role, trouble, errand, plan, offer, runner } = of;
  const isBusy = errand ? errand.busy : offer && repeatsOf(offer, me.value?.address ?? "").some(awaitsBlock);
  const isSending = isBusy && !errand?.problem && !errand?.prompting && (plan.duty ?? offer);
  const [label, reason] = isBusy ? [] : offerWording(of);
  const takeOffer = () => offer && (role === "player" ? runner.send(offer) : transact(offer));
  const signing = errand?.held && button("Sign it now", () => runner.retry(), "primary");
  return (
    <div class="match-notices">
      <p class={`notice clock ${isHurried(of) ? "bad" : ""}`} role="timer">
        {clockText(of)}
      </p>
      <div class="stack" aria-live="polite">
        {role === "elsewhere" && notice(ELSEWHERE, "", button("Play here", of.takeOver))}
        {role === "keyless" && notice(KEYLESS, "bad")}
        {plan.notice && notice(plan.notice)}
        {trouble && notice(trouble, "bad")}
        {errand?.problem && problem(`The match needs a transaction from you. ${errand.problem}`, signing)}
        {isSending && onItsWay("Your transaction is on its way to a block.")}
        {label && notice(reason, "", button(label, takeOffer))}
      </div>
    </div>
  );
}

function offerWording(attendance: Attendance): [label?: string, reason?: string] {
  const { offer, role, match, plan } = attendance;
  if (offer?.type === "close_match")
    return match.offer !== null && match.late_side !== null && match.last_call_ends === null
      ? ["Start last call", `${PASSED} After a last call, a second transaction closes the match.`]
      : ["Close match", PASSED];
  // A tab that only watches leaves the clock to the tab that plays.
  if (!offer || (role !== "player" && role !== "keyless")) return [];
  const limit = `move within ${duration(match.window ?? 0)}, or ${penalty(attendance)}`;
  const freeing = "To free the stakes, start the clock. Whoever is next, which may be you, must then";
  if (offer.type !== "advance_match") return ["Start the clock", `${freeing} ${limit}`];
  return plan.phase === "unrecorded"
    ? ["Record the result", "Anyone may record the result, and so earn the settlement fee."]
    : ["Hurry them", `Your opponent is silent. For one transaction's fee, they must ${limit}`];
}

function clockText(attendance: Attendance): string | null {
  const [{ clock }, match, isOwn] = [attendance.plan, attendance.match, isHurried(attendance)];
  if (!clock || clock.against === null) return null;
  const who = isOwn ? "You have" : `${playerName(playersOf(match)[clock.against] ?? "")} has`;
  const task = `to ${match.status === "accepted" ? "reveal" : "move"}, or ${penalty(attendance)}`;
  if (clock.seconds > 0) return `${who} ${duration(clock.seconds)} ${task}`;
  if (clock.blocks === 0) return null;
  const blocks = `${who} ${plural(clock.blocks, "more block")} ${task}`;
  if (match.last_call_ends !== null) return `Last call. ${blocks}`;
  // Today's blocks count only from the first close, and an older game's count from the hurry.
  if (match.offer === null) return blocks;
  return isOwn ? `Your time is up. You have until the last call ends ${task}` : null;
}
