// Offering a match.

import { deckBuilder } from "../deck/builder.js";
import { can, deployment } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { duration, parseTokens } from "../lib/format.js";
import { navigate } from "../lib/router.js";
import { earlierMatch } from "../matches/rematch.js";
import { clockWarning, openMatch, pricesAt } from "../matches/staking.js";
import { successorNote } from "../older/notes.js";
import { entries, onOutboxChange } from "../outbox/entries.js";
import { signInPrompt } from "../parts/account-menu.js";
import { attempt } from "../parts/actions.js";
import { amountField, dropdown, field, form, keepTyped, onTyping } from "../parts/forms.js";
import { LIFETIMES, SOME_ADDRESS, mightCapBox, opponentBox } from "../parts/invitations.js";
import { priceTag } from "../parts/price.js";
import { term } from "../parts/terms.js";
import { heading, money } from "../parts/widgets.js";
import { current } from "../wallet.js";
import { cancelNotice, formatAmount, windows } from "../wasm/play.js";

const MIDDLING_WINDOWS = [15 * 60, 3600, 86400];

/** @type {import("../lib/router.js").Page} */
export async function newMatchPage({ query, signal }) {
  const title = heading(
    "Open a match",
    "Play starts as soon as someone accepts, and any tab of this site then calls you. If no tab is open, the match never begins, and your stake comes back.",
  );
  if (!can("new_contests")) return [heading("Open a match"), successorNote("No match can be opened")];
  const owner = current()?.address;
  if (!owner) return [title, signInPrompt("to open a match")];

  const earlier = await earlierMatch(query, owner);
  const stake = amountField("Stake", formatAmount(earlier?.stake ?? "0"));
  const lifetime = dropdown(LIFETIMES, earlier ? "600" : "3600");
  const window = windowChoice(earlier?.window ?? undefined);
  const opponent = opponentBox((address) => builder.expect(address));
  opponent.input.value = earlier?.rival ?? "";
  const cap = mightCapBox((might_cap) => builder.setCap({ might_cap }));
  const times = () => ({ lifetime: Number(lifetime.value), window: Number(window.value) });
  const total = priceTag();
  const notes = h("small");
  const submit = h("button", "primary large", "Open match");

  async function open() {
    const { deck } = builder.finish();
    const chosenCap = cap.chosen(builder.might());
    const key = await openMatch(deck, {
      stake: parseTokens(stake.input.value),
      opponent: opponent.named(),
      might_cap: chosenCap === "none" ? null : chosenCap,
      ...times(),
    });
    goOnceOpen(key, signal);
    forgetTyped();
  }

  /** @param {boolean} paused */
  const showTotal = (paused) => {
    fill(notes, smallPrint(clockWarning(owner, times().window)));
    total.showTyped(stake.input.value, (amount) => {
      const deck = paused && builder.legalDraft()?.deck;
      // Any key costs the same, so the quote needs no seat.
      const terms = { key: SOME_ADDRESS, stake: amount, opponent: opponent.forQuote(), ...times() };
      return [deck ? { type: "open_match", deck, ...terms } : null, pricesAt(amount).opening];
    });
  };

  function onChange() {
    cap.showDefault(builder.might());
    showTotal(true);
  }

  const fields = [
    stake.field,
    field("Opponent", opponent.input),
    field("Might cap", cap.input),
    field("Window", window),
    field("Open for", lifetime),
  ];
  const offer = form(
    "stack",
    () => attempt(submit, open),
    h("div", "fields", fields),
    total,
    h("small", "", "Your deck is shown at once, and its items wear even if nobody accepts."),
    notes,
    submit,
  );
  const purpose = { owner, rival: earlier?.rival, deck: earlier?.deck, onChange };
  /** @type {ReturnType<typeof deckBuilder>} */
  const builder = deckBuilder(signal, { set: "natomon", isMatch: true, ...purpose }, offer);
  onTyping(offer, showTotal);
  if (earlier) {
    cap.input.value = `${earlier.might_cap ?? "none"}`;
    cap.input.dispatchEvent(new Event("input"));
  }
  // A rematch starts from its own terms.
  const typed = { stake: stake.input, opponent: opponent.input, might_cap: cap.input, lifetime, window };
  const forgetTyped = keepTyped(`match.${owner}`, earlier ? {} : typed);
  return [title, builder];
}

/** @param {number} [chosen] */
function windowChoice(chosen) {
  const { least, usual, most } = windows();
  const all = [...new Set([least, usual, chosen ?? usual, ...MIDDLING_WINDOWS, most])].sort((a, b) => a - b);
  return dropdown(
    all.map((seconds) => [String(seconds), duration(seconds)]),
    String(chosen ?? usual),
  );
}

/**
 * Its page has the link that invites someone, so a player who is still here is taken there.
 * @param {string} key
 * @param {AbortSignal} signal
 */
function goOnceOpen(key, signal) {
  onOutboxChange(() => {
    const sent = entries().find(({ action }) => action.type === "open_match" && action.key === key);
    if (sent?.stage === "done" && sent.match) navigate(`/matches/${sent.match}`);
  }, signal);
}

/** @param {string} warning */
function smallPrint(warning) {
  return [
    [
      "The price is the stake, the ",
      term("settlement fee"),
      ", and a ",
      term("bond"),
      " that returns at the end: ",
    ],
    [money(deployment().settings.bond), ", or the stake if that is less. "],
    ["The ", term("might cap"), " holds for both decks, and “none” lifts it. "],
    `${warning} Until it is accepted, you can cancel the match with ${cancelNotice()} s notice.`,
  ];
}
