// The deck and the terms of a new duel or match.

import { cancelNotice, checkStake, formatAmount, parseMightCap, parseRecipient, windows } from "#play";
import { useEffect, useState } from "preact/hooks";
import { playerLabel } from "../accounts";
import { TIERS } from "../cards";
import { DeckBuilder } from "../decks/DeckBuilder";
import { simulate, useOutcome } from "../decks/simulator";
import { useDeck } from "../decks/use-deck";
import { type Bound, attempt, draft, duration, navigate, words } from "../lib";
import { clockWarning, openMatch, pricesAt } from "../matches/staking";
import { TypedPrice, entries, transact } from "../outbox";
import { type Action, type Kind, type Schemas, type SetName, deployment } from "../server";
import { type Amount, AmountInput, type Choices, type Content, Form, Input, Select } from "../ui";
import { money, notice, parseTokens, term, usePaused } from "../ui";
import { type Played, acceptLink, useRivalsOffer } from "./rematch";

type Props = { kind: Kind; set: SetName; owner: string; earlier: Played | null };

/** Any key costs the same, so a match's quote needs no seat. */
export const ANY_KEY = `0x${"11".repeat(20)}`;
const LIFETIMES = Object.entries({ 600: "10 minutes", 3600: "1 hour", 86400: "1 day", 604800: "1 week" });
const TIER_CAPS: Choices = [["", "None"], ...TIERS.map((tier) => [tier, words(tier)] as const)];
const MIDDLING_WINDOWS = [15 * 60, 3600, 86400];

export function OfferForm(props: Props): Content {
  const { kind, set, owner, earlier } = props;
  const isMatch = kind === "match";
  const { fields, forget } = draftedFields(props);
  const [opponent, cap] = [fields.opponent.value.trim(), fields.cap.value.trim()];
  const tier_cap = (set === "elemental" && (fields.tier.value as Schemas["Tier"])) || null;

  const pausedCap = usePaused(cap);
  const might_cap = attempt(() => parseMightCap(pausedCap)).value ?? null;
  const rival = attempt(() => parseRecipient(opponent)).value;
  const deck = useDeck(owner, { set, tier_cap, might_cap }, { rival, earlier });
  const window = Number(fields.window.value);
  const theirs = useRivalsOffer(kind, earlier);
  const goOnceOpen = useOpeningMatch();

  /** A guest can't leave the cap to the server, so an empty box means the deck's own might. */
  const terms = (stake: string) => ({
    stake,
    opponent: opponent ? parseRecipient(opponent) : null,
    might_cap: (cap ? parseMightCap(cap) : deck.might) ?? null,
    lifetime: Number(fields.lifetime.value),
  });
  function action(stake: string): Action {
    const chosen = terms(stake);
    const shared = { ...chosen, deck: deck.finish(), might_cap: chosen.might_cap ?? ("none" as const) };
    if (isMatch) return { type: "open_match", key: ANY_KEY, window, ...shared };
    checkStake(deck.draft, stake, chosen.opponent);
    return { type: "open_duel", set, tier_cap, ...shared };
  }
  async function open(): Promise<void> {
    const [text, stake] = [deck.finish(), parseTokens(fields.stake.value)];
    if (isMatch) goOnceOpen(await openMatch(text, { ...terms(stake), window }));
    else await transact(action(stake));
    forget();
  }
  /** The deck is judged by the cap only once typing pauses. */
  const priced = (stake: string): [Action | null, Amount] => [
    deck.isLegal && pausedCap === cap ? action(stake) : null,
    isMatch ? pricesAt(stake).opening : BigInt(stake) + BigInt(deployment().costs.open_duel),
  ];
  const counter = useOutcome(set === "gabimon" && deck.isLegal && ["counter", deck.text], () =>
    simulate("oddsAgainstCounter", deck.draft),
  ).data;
  const exposure = `Whoever accepts sees this card first. Against the best answer among ten Gabimon, it wins ${counter}% of the time.`;
  const ownMight = `${deck.might ?? "Your deck's"}`;
  const ready = earlier && [playerLabel(earlier.rival), " has already offered one, so you need not."];
  return (
    <>
      {theirs && notice(ready, "", acceptLink(theirs))}
      <DeckBuilder deck={deck} isMatch={isMatch}>
        <Form submit={`Open ${kind}`} onSubmit={open}>
          {typeof counter === "number" && notice(exposure)}
          <div class="fields">
            <AmountInput label="Stake" {...fields.stake} />
            <Input label="Opponent" placeholder="Anyone" {...fields.opponent} />
            {set !== "gabimon" && <Input label="Might cap" placeholder={ownMight} {...fields.cap} />}
            {set === "elemental" && <Select label="Tier cap" choices={TIER_CAPS} {...fields.tier} />}
            {isMatch && <Select label="Window" choices={windowChoices(window)} {...fields.window} />}
            <Select label="Open for" choices={LIFETIMES} {...fields.lifetime} />
          </div>
          <TypedPrice typed={fields.stake.value} terms={priced} />
          <small>{smallPrint(props, window)}</small>
        </Form>
      </DeckBuilder>
    </>
  );
}

/** A rematch starts from its own terms. `forget` keeps the next offer from starting with this one's stake. */
function draftedFields({ kind, set, owner, earlier }: Props) {
  const resets: (() => void)[] = [];
  function field(name: string, initial: string | number): Bound {
    // Earlier releases kept a draft for each account, which a change of account would lose.
    const start = (!earlier && draft(`${kind}.${owner}.${name}`, "").value) || `${initial}`;
    const bound = draft(`${kind}.${earlier ? `rematch${earlier.id}.` : ""}${name}`, start);
    resets.push(() => bound.onChange(`${initial}`));
    return bound;
  }
  const fields = {
    stake: field("stake", formatAmount(earlier?.stake ?? "0")),
    opponent: field("opponent", earlier?.rival ?? ""),
    // One set's might says nothing of another's.
    cap: field(kind === "duel" ? `might.${set}` : "might_cap", earlier ? (earlier.might_cap ?? "none") : ""),
    tier: field("tier_cap", earlier?.tier_cap ?? ""),
    window: field("window", earlier?.window ?? windows().usual),
    lifetime: field("lifetime", earlier ? 600 : kind === "duel" ? 86400 : 3600),
  };
  return { fields, forget: () => resets.forEach((reset) => reset()) };
}

/** A match's page has the link that invites someone, so a player who is still here is taken there. */
function useOpeningMatch(): (key: string) => void {
  const [key, setKey] = useState("");
  const sent = entries.value.find(({ action }) => action.type === "open_match" && action.key === key);
  const id = sent?.stage === "done" && sent.match;
  useEffect(() => void (id && navigate(`/matches/${id}`)), [id]);
  return setKey;
}

function windowChoices(chosen: number): Choices {
  const all = new Set([...Object.values(windows()), ...MIDDLING_WINDOWS, chosen]);
  return [...all].sort((a, b) => a - b).map((seconds) => [`${seconds}`, duration(seconds)]);
}

function smallPrint({ kind, set, owner }: Props, window: number): Content {
  const bond = [", and a ", term("bond"), " that returns at the end: ", money(deployment().settings.bond)];
  const cap = " holds for both decks. It is your deck's might, unless you type a number or “none”. ";
  return [
    kind === "duel"
      ? ["That is the stake and the ", term("settlement fee"), ". "]
      : ["That is the stake, the ", term("settlement fee"), bond, ", or the stake if that is less. "],
    kind === "match" && "Your deck is shown at once, and its items wear even if nobody accepts. ",
    kind === "duel" && set === "natomon" && "Your items wear now, even if nobody accepts. ",
    set !== "gabimon" && ["The ", term("might cap"), cap],
    kind === "match" && `${clockWarning(owner, window)} `,
    `Until it is accepted, you can cancel the ${kind} with ${cancelNotice()} s notice.`,
  ];
}
