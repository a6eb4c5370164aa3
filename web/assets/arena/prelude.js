// A match before its fight: inviting, cancelling, accepting and waiting for the reveal.

import { deckBuilder } from "../deck/builder.js";
import { inspect, sealedDeck } from "../deck/sealed.js";
import { deployment } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { sealedWarnings } from "../lib/commitments.js";
import { h, redrawn } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { live } from "../lib/live.js";
import { notifyButton } from "../matches/alerts.js";
import { hasEnded, isOfferedTo } from "../matches/sides.js";
import { acceptMatch } from "../matches/staking.js";
import { isUnderWay } from "../outbox/under-way.js";
import { signInPrompt } from "../parts/account-menu.js";
import { actionButton } from "../parts/actions.js";
import { cancelControl, cancelling } from "../parts/cancelling.js";
import { copyBox } from "../parts/copying.js";
import { heed } from "../parts/dialogs.js";
import { lineupPanel } from "../parts/duels.js";
import { awaited } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { onItsWay } from "../parts/waiting.js";
import { exactMoney, panel } from "../parts/widgets.js";
import { noteShownStake } from "../shown-prices.js";
import { current } from "../wallet.js";

/**
 * @import { MatchSummary, SightedMatch, Slot } from "../lib/types.js"
 * @import { Attendance } from "../matches/attending.js"
 */

const KEEP_OPEN =
  "Your key and sealed deck are only in this browser. Keep a tab of this site open, on any page: it reveals the deck once the match is accepted.";

/**
 * @param {AbortSignal} signal
 * @param {string | null} [deck] What an accepter's deck starts as.
 */
export function matchPrelude(signal, deck) {
  const me = current()?.address;
  /** @type {SightedMatch} */
  let match;
  /** @type {HTMLElement | undefined} Kept, so that a draft outlasts whatever else changes. */
  let builder;
  /** @type {HTMLElement | undefined} */
  let ownDeck;

  /** @param {Attendance} attendance */
  function stepView({ plan: { phase, message }, role }) {
    const isAccepting = isUnderWay({ type: "accept_match", id: match.id });
    return {
      phase,
      message,
      deadline: phase === "open" ? match.deadline : null,
      isAccepting,
      // Until its opening is final, the id could come to mean another match.
      mayAccept: phase === "open" && !isAccepting && isOfferedTo(match, me) && match.final_status !== null,
      cancel: phase === "open" ? cancelling(match, "match") : null,
      plays: role === "player",
    };
  }

  /** @param {ReturnType<typeof stepView>} shown */
  function drawStep({ phase, message, deadline, isAccepting, mayAccept, cancel, plays }) {
    const expiry = deadline !== null && h("p", "muted", "The offer expires ", when(deadline), ".");
    if (hasEnded(match)) return phase !== "over" && onItsWay(message);
    if (phase === "overdue") return h("p", "", message);
    if (phase !== "open") return onItsWay([message, " ", plays && notifyButton()]);
    if (isAccepting) return onItsWay("Your acceptance is on its way.");
    if (mayAccept) return [expiry, (builder ??= acceptance(signal, match, deck))];
    return panel(
      awaited(match.opponent),
      expiry,
      match.opener === me && invitation(match),
      plays && h("p", "notice", h("span", "", KEEP_OPEN), notifyButton()),
      cancelControl(match.id, cancel, "match"),
    );
  }

  /** @param {{shown: boolean, sealed: string | null, accepter: string | null}} teams */
  function drawTeams({ shown, sealed }) {
    if (sealed) ownDeck ??= sealedPanel(signal, match, sealed);
    const [opener, accepter] = lineupPanels(match);
    return shown && [sealed ? ownDeck : opener, accepter];
  }

  const step = redrawn(h("div", "stack wide"), drawStep);
  const teams = redrawn(h("div", "columns"), drawTeams);

  /** @param {Attendance} attendance */
  function show(attendance) {
    match = attendance.match;
    const view = stepView(attendance);
    // The button that accepted may be far below what follows from it.
    if (builder?.isConnected && !view.mayAccept) window.scrollTo(0, 0);
    step.show(view);
    const sealed = hasEnded(match) ? null : attendance.sealedDeck;
    teams.show({ shown: !view.mayAccept, sealed, accepter: match.accepter });
  }

  return { step, teams, show };
}

/** @param {MatchSummary & {lineups: Slot[][]}} match */
export function lineupPanels({ opener, accepter, lineups }) {
  return [
    lineupPanel("Opener", opener, lineups[0], "This deck is sealed.", true),
    lineupPanel("Accepter", accepter, lineups[1], "Nobody has answered.", true),
  ];
}

/** @param {MatchSummary} match */
function invitation({ id }) {
  return copyBox("Invite someone with this link", `${location.origin}/matches/${id}`, "link");
}

/**
 * @param {AbortSignal} signal
 * @param {MatchSummary} match
 * @param {string} deck
 */
function sealedPanel(signal, { opener, fame_cap }, deck) {
  const view = live(
    signal,
    () => inspect({ opener, set: "natomon", fame_cap }, deck),
    (inspection) => sealedDeck(deck, inspection, true),
  );
  return panel("Your sealed deck", h("p", "muted", "Only you can see it."), view);
}

/**
 * @param {AbortSignal} signal
 * @param {MatchSummary} match
 * @param {string | null} [deck]
 */
function acceptance(signal, { id, stake, fame_cap, window, opener }, deck) {
  const owner = current()?.address;
  if (!owner) return signInPrompt("to accept this match");

  async function accept() {
    const { deck, cards } = builder.finish();
    await heed(await sealedWarnings({ fight: deck }, cards), "Accept anyway", (cancelled) =>
      acceptMatch(id, deck, cancelled),
    );
  }

  const { bond } = deployment().settings;
  const smallPrint = h(
    "small",
    "",
    `That is ${stake === "0" ? "" : "the stake, and "}a bond of ${exactMoney(bond)} that returns at the end. `,
    "Your deck becomes public, and its items wear now. ",
    `Play in this browser, and stay: if you are hurried, you have ${duration(window)} to move, or you forfeit.`,
  );
  const total = priceTag();
  // A quote would show the server a draft, which may be a sealed deck or become one.
  total.show(null, BigInt(stake) + BigInt(bond));
  noteShownStake("accept_match", id, stake);
  const builder = deckBuilder(
    signal,
    { set: "natomon", isMatch: true, owner, fame_cap, sealed: false, rival: opener, deck },
    total,
    smallPrint,
    actionButton("Accept match", accept, "primary large"),
  );
  return builder;
}
