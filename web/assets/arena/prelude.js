// A match before its fight: inviting, cancelling and accepting.

import { deckBuilder } from "../deck/builder.js";
import { deployment } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h, redrawn } from "../lib/dom.js";
import { notifyButton } from "../matches/alerts.js";
import { hasEnded, isOfferedTo } from "../matches/sides.js";
import { acceptMatch, clockWarning, pricesAt } from "../matches/staking.js";
import { successorNote } from "../older/notes.js";
import { isUnderWay } from "../outbox/under-way.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { cancelControl, cancelling } from "../parts/cancelling.js";
import { copyBox } from "../parts/copying.js";
import { lineupPanel } from "../parts/contests.js";
import { SOME_ADDRESS, awaited } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { onItsWay } from "../parts/waiting.js";
import { exactMoney, panel } from "../parts/widgets.js";
import { noteShownStake } from "../shown-prices.js";
import { current } from "../wallet.js";

/**
 * @import { ContestSummary, SightedMatch, Slot } from "../lib/types.js"
 * @import { Attendance } from "../matches/attending.js"
 */

const KEEP_OPEN =
  "Your key to this match is only in this browser. Keep a tab of this site open, on any page, to play once it is accepted.";

/**
 * @param {AbortSignal} signal
 * @param {string | null} [deck] What an accepter's deck starts as.
 */
export function matchPrelude(signal, deck) {
  const me = current()?.address;
  /** @type {SightedMatch} */
  let match;
  /** @type {Map<string | null, HTMLElement>} By the offer's hash, so that a draft outlasts whatever else changes. */
  const builders = new Map();

  /** @param {Attendance} attendance */
  function stepView({ plan: { phase, message }, role }) {
    const isAccepting = isUnderWay({ type: "accept_match", id: match.id });
    return {
      phase,
      message,
      deadline: phase === "open" ? match.deadline : null,
      isAccepting,
      mayAccept: phase === "open" && !isAccepting && isOfferedTo(match, me),
      offer: match.offer,
      cancel: phase === "open" ? cancelling(match) : null,
      plays: role === "player",
    };
  }

  /** @param {ReturnType<typeof stepView>} shown */
  function drawStep({ phase, message, deadline, isAccepting, mayAccept, offer, cancel, plays }) {
    const expiry = deadline !== null && h("p", "muted", "The offer expires ", when(deadline), ".");
    if (hasEnded(match)) return phase !== "over" && onItsWay(message);
    if (phase === "overdue") return h("p", "", message);
    if (phase !== "open") return onItsWay([message, " ", plays && notifyButton()]);
    if (isAccepting) return onItsWay("Your acceptance is on its way.");
    if (mayAccept) {
      if (!builders.has(offer)) builders.set(offer, acceptance(signal, match, deck));
      return [expiry, lineupPanels(match)[0], builders.get(offer)];
    }
    return panel(
      awaited(match.opponent),
      expiry,
      match.opener === me && invitation(match),
      plays && h("p", "notice", h("span", "", KEEP_OPEN), notifyButton()),
      cancelControl(match.id, cancel, "match"),
    );
  }

  const step = redrawn(h("div", "stack wide"), drawStep);
  const teams = redrawn(
    h("div", "columns"),
    (/** @type {unknown} */ known) => Boolean(known) && lineupPanels(match),
  );

  /** @param {Attendance} attendance */
  function show(attendance) {
    match = attendance.match;
    const view = stepView(attendance);
    // The button that accepted may be far below what follows from it.
    if (builders.get(match.offer)?.isConnected && !view.mayAccept) window.scrollTo(0, 0);
    step.show(view);
    teams.show(!view.mayAccept && [match.opener, match.accepter, match.decks]);
  }

  return { step, teams, show };
}

/** @param {ContestSummary & {lineups: Slot[][]}} match */
export function lineupPanels({ opener, accepter, lineups }) {
  return [
    lineupPanel("Opener", opener, lineups[0], "This deck is sealed.", true),
    lineupPanel("Accepter", accepter, lineups[1], "Nobody has answered.", true),
  ];
}

/** @param {ContestSummary} match */
function invitation({ id }) {
  return copyBox("Invite someone with this link", `${location.origin}/matches/${id}`, "link");
}

/**
 * @param {AbortSignal} signal
 * @param {SightedMatch} match
 * @param {string | null} [deck]
 */
function acceptance(signal, { id, offer, stake, might_cap, window, lineups }, deck) {
  // Only an older game's offer has no hash.
  if (offer === null) return successorNote("No match can be accepted");
  if (!deployment()) return h("p", "notice", "It can be accepted once this site's index is back.");
  const owner = current()?.address;
  if (!owner) return signInPrompt("to accept this match");

  const { bond, accepting } = pricesAt(stake);
  const smallPrint = h(
    "small",
    "",
    stake !== "0" && `That is the stake, and a bond of ${exactMoney(bond)} that returns at the end. `,
    `Your deck's items wear now. ${clockWarning(owner, window ?? 0)}`,
  );
  const total = priceTag();
  /** @type {string | undefined} */
  let quoted;
  const onChange = () => {
    const deck = builder.legalDraft()?.deck;
    // The builder also reports each refresh of its cards, even after the match has been accepted.
    if (deck === quoted || !builder.isConnected) return;
    quoted = deck;
    // Any key costs the same, so the quote needs no seat.
    total.show(deck ? { type: "accept_match", id, deck, key: SOME_ADDRESS, offer } : null, accepting);
  };
  total.show(null, accepting);
  noteShownStake("accept_match", id, stake);
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(
    signal,
    { set: "natomon", isMatch: true, owner, mightCap: might_cap, against: lineups[0], deck, onChange },
    total,
    smallPrint,
    actionButton("Accept match", () => acceptMatch(id, offer, builder.finish().deck), "primary large"),
  );
  return builder;
}
